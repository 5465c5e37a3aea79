# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-update-priority
description: Changes a task's priority.
when_to_use: A task has become more or less important.
when_not_to_use: To mark a task as started, blocked or done.
domain: tasks
effect: write
examples:
  - make the task urgent
  - raise the priority
  - lower it, this can wait
  - bump the ticket to high
  - this is more important now, escalate it
  - 把任务的优先级改成紧急
  - 调高优先级
  - 这个不着急，降为低
  - 给任务加急
  - 这件事更重要了，优先处理
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
  - name: priority
    type: string
    required: true
    description: The task's priority
    question: { en: Which priority?, zh: 改成什么优先级？ }
    enum: [low, normal, high, urgent]
    synonyms:
      low: [低]
      normal: [普通]
      high: [高]
      urgent: [asap, 紧急]
