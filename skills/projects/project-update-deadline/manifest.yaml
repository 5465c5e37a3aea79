# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: project-update-deadline
description: Moves a project's deadline.
when_to_use: A whole project will end earlier or later.
when_not_to_use: For one task's due date.
domain: projects
effect: write
examples:
  - extend the project's deadline
  - the project will slip by a month
  - move the project's end date
  - bring the delivery date forward
  - the whole project needs more time
  - 把项目的期限改到下周五
  - 项目延期
  - 调整项目截止日期
  - 整个项目要推迟交付
  - 项目提前到月底结束
params:
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
  - name: day
    type: date
    required: true
    description: The day
    question: { en: On which day?, zh: 哪一天？ }
