# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: project-create-new
description: Creates a project.
when_to_use: The user starts a new project.
when_not_to_use: To add a task, a release or a document to a project.
domain: projects
effect: write
examples:
  - start a project with this name
  - set up a new project
  - kick off a new initiative
  - we are launching a new effort, register it
  - create a project with an owner
  - 新建一个项目
  - 创建项目
  - 立项
  - 启动一个新项目
  - 我们要开个新项目，登记一下
params:
  - name: name
    type: string
    required: true
    description: The project's name
    min_length: 1
    question: { en: What is the name?, zh: 名称是什么？ }
  - name: person
    type: string
    required: false
    description: The person's name or id
    resolve: ../../workspace/find-by-name.ts#findPerson
    question: { en: Who?, zh: 哪位同事？ }
  - name: deadline
    type: date
    required: false
    description: The day
    question: { en: When is the deadline?, zh: 截止日期是哪天？ }
