# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-update-due
description: Moves a task's due date.
when_to_use: The user postpones a task or brings it forward.
when_not_to_use: For a whole project's deadline.
domain: tasks
effect: write
examples:
  - push the task to Friday
  - change the due date
  - postpone the ticket by a week
  - I need more time for this task
  - reschedule it to be due earlier
  - 把任务推迟到周五
  - 修改任务截止日期
  - 这个任务延后几天
  - 任务来不及了，往后挪
  - 把任务的到期时间提前
params:
  - name: task
    type: string
    required: true
    description: The task's id
    pattern: ^T-\d+$
    question: { en: Which task? Give its id., zh: 哪个任务？请提供编号。 }
  - name: day
    type: date
    required: true
    description: The day
    question: { en: On which day?, zh: 哪一天？ }
