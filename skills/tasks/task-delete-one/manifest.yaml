# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-delete-one
description: Deletes a task and its comments for good.
when_to_use: A task was made by mistake.
when_not_to_use: For a task that is finished.
domain: tasks
effect: write
approval:
  text:
    en: This deletes the task and its comments for good.
    zh: 这将永久删除该任务及其评论。
examples:
  - remove the task
  - delete the ticket
  - get rid of this duplicate
  - it was created by mistake, erase it
  - we no longer need that task, drop it
  - 删除任务
  - 把这个工单删掉
  - 这条建错了，去掉
  - 重复的任务不要了
  - 移除这个任务
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
