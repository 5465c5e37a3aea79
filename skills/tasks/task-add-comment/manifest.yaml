# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-add-comment
description: Adds a comment to a task.
when_to_use: The user wants to write or leave a note on a task.
when_not_to_use: To read what others said.
domain: tasks
effect: write
examples:
  - leave a comment on the task saying it is ready
  - add a note to the ticket
  - reply on the issue
  - post an update under the task
  - write on it that we are waiting
  - 给任务添加一条留言
  - 在任务下面评论一句
  - 给工单加个备注
  - 在任务里回复说已经好了
  - 写一条说明到任务上
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
  - name: text
    type: string
    required: true
    description: The comment
    min_length: 1
    question: { en: What should it say?, zh: 内容是什么？ }
