# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-get-comments
description: Shows the comments on one task.
when_to_use: The user asks what people said or discussed.
when_not_to_use: For a task's own fields, or to write a new comment.
domain: tasks
effect: read
examples:
  - read the comments on the task
  - what did people say about it
  - show the discussion thread
  - any feedback on the ticket
  - has anyone left a note or replied
  - 看看任务的评论
  - 大家在任务下面说了什么
  - 查看讨论记录
  - 有人留言或回复吗
  - 这个任务有什么反馈
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
