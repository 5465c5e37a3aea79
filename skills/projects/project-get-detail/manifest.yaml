# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: project-get-detail
description: Shows one project's owner, status and deadline.
when_to_use: The user asks who owns a project or when it is due.
when_not_to_use: For how far along a project is, or who works on it.
domain: projects
effect: read
examples:
  - who owns the project
  - when is the project due
  - describe this project
  - who is in charge of it
  - what is its deadline, and is it still active
  - 项目的负责人是谁
  - 项目什么时候截止
  - 介绍一下这个项目
  - 查看项目的基本信息
  - 这个项目归谁管
params:
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
