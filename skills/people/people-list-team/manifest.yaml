# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: people-list-team
description: Lists colleagues, all of them or one team's.
when_to_use: The user asks who is in a team or in the company.
when_not_to_use: For the members of a project.
domain: people
effect: read
examples:
  - who is in the team
  - list all employees
  - show the staff directory
  - who works in that department
  - how many colleagues do we have
  - 团队里有哪些同事
  - 列出所有员工
  - 这个部门都有谁
  - 看看公司的人员名单
  - 组里有几个人
params:
  - name: team
    type: string
    required: false
    description: The team
    question: { en: Which team?, zh: 哪个团队？ }
    enum: [Platform, Mobile, Design]
