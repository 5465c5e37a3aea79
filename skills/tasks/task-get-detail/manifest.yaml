# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-get-detail
description: "Shows the details of one task: title, assignee, status, priority and due date."
when_to_use: The user asks what a task is or who has it.
when_not_to_use: For the discussion or comments on a task.
domain: tasks
effect: read
examples:
  - show the task
  - what is this ticket about
  - who is the task assigned to
  - when is the task due
  - what priority and status does the issue have
  - 查看任务详情
  - 这个任务是做什么的
  - 这个任务是谁负责的
  - 任务什么时候到期
  - 看一下工单的状态和优先级
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
