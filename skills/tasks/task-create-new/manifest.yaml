# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-create-new
description: Creates a task in a project.
when_to_use: The user wants new work recorded.
when_not_to_use: To start a whole project, write a document or change an existing task.
domain: tasks
effect: write
examples:
  - add a task to the project
  - create a ticket
  - file a bug
  - put a new item on the to-do list
  - log a piece of work that someone has to do
  - open a new issue
  - 在项目里新建一个任务
  - 创建任务
  - 加一条待办
  - 提一个工单
  - 记一下有件事要做
params:
  - name: title
    type: string
    required: true
    description: The task's title
    min_length: 1
    question: { en: What is the title?, zh: 标题是什么？ }
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
  - name: person
    type: string
    required: false
    description: The person's name or id
    resolve: ../../workspace/find-by-name.ts#findPerson
    question: { en: Who?, zh: 哪位同事？ }
  - name: priority
    type: string
    required: false
    description: The task's priority
    question: { en: Which priority?, zh: 优先级是什么？ }
    enum: [low, normal, high, urgent]
    synonyms:
      low: [低]
      normal: [普通]
      high: [高]
      urgent: [asap, 紧急]
  - name: due
    type: date
    required: false
    description: The day
    question: { en: When is it due?, zh: 哪天截止？ }
