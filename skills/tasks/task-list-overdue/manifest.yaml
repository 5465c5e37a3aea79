# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-list-overdue
description: Lists unfinished tasks that are past their due date.
when_to_use: The user asks what is late.
when_not_to_use: To move a due date.
domain: tasks
effect: read
examples:
  - what is overdue
  - which tasks missed their deadline
  - show late work
  - are we behind schedule on anything
  - what should have been finished by now
  - 哪些任务逾期了
  - 有没有延期的任务
  - 超期未完成的工作
  - 什么事过了截止日期还没做完
  - 哪些工作落后于计划
