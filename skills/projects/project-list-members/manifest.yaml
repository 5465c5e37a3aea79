# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: project-list-members
description: Lists the people who have tasks in a project.
when_to_use: The user asks who works on a project.
when_not_to_use: For a team or department of the company.
domain: projects
effect: read
examples:
  - who is on the project
  - list the project's members
  - who takes part in it
  - which people are involved
  - show the contributors
  - 项目有哪些成员
  - 谁在参与这个项目
  - 项目组里都有谁
  - 哪些人在做这个项目
  - 查看项目参与人员
params:
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
