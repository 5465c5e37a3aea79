# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-list-open
description: Lists tasks, by project, assignee or status.
when_to_use: The user wants several tasks, such as one person's or one project's.
when_not_to_use: For late tasks only, or to find a task by words in its title.
domain: tasks
effect: read
examples:
  - list the open tasks in the project
  - what is she working on
  - what is on his plate
  - show everything that is blocked
  - what is left to do
  - which tickets are in progress
  - 列出项目里的任务
  - 他手上有哪些任务
  - 还有哪些事没做完
  - 看看待办清单
  - 哪些任务被阻塞了
  - 她最近在做什么
params:
  - name: project
    type: string
    required: false
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
  - name: person
    type: string
    required: false
    description: The person's name or id
    resolve: ../../workspace/find-by-name.ts#findPerson
    question: { en: Who?, zh: 哪位同事？ }
  - name: status
    type: string
    required: false
    description: The task's status
    question: { en: Which status?, zh: 哪种状态？ }
    enum: [todo, doing, blocked, done]
    synonyms:
      todo: [to do, 待办]
      doing: [in progress, started, 进行中]
      blocked: [stuck, 阻塞]
      done: [finished, complete, completed, 完成]
