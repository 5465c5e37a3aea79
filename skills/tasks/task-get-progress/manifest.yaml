# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-get-progress
description: Shows the progress of one task, in percent.
when_to_use: The user asks how far along a single task is.
when_not_to_use: For the progress of a whole project.
domain: tasks
effect: read
examples:
  - how far along is the task
  - what percent of the ticket is complete
  - is the task nearly finished
  - how much of this task remains
  - how is that task coming along
  - 任务的进度怎么样
  - 这个任务完成了百分之多少
  - 任务做到哪一步了
  - 这个任务快做完了吗
  - 任务还差多少
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
