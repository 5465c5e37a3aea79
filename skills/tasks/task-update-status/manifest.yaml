# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-update-status
description: Changes a task's status.
when_to_use: The user has started, finished or is blocked on a task.
when_not_to_use: To change how important a task is, or to read its progress.
domain: tasks
effect: write
examples:
  - mark the task as done
  - I have started on it
  - set the status to blocked
  - close the ticket, it is finished
  - reopen the task
  - we are stuck on this one
  - 把任务标记为完成
  - 修改任务状态
  - 这个任务我开始做了
  - 任务卡住了，改成阻塞
  - 已经做完了，关掉吧
  - 设为进行中
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
  - name: status
    type: string
    required: true
    description: The task's status
    question: { en: Which status?, zh: 改成什么状态？ }
    enum: [todo, doing, blocked, done]
    synonyms:
      todo: [to do, 待办]
      doing: [in progress, started, 进行中]
      blocked: [stuck, 阻塞]
      done: [finished, complete, completed, 完成]
