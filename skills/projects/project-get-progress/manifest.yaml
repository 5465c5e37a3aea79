# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: project-get-progress
description: Shows the progress of a whole project, in percent.
when_to_use: The user asks how a project is going.
when_not_to_use: For the progress of a single task.
domain: projects
effect: read
examples:
  - how is the project going
  - what percent of the project is complete
  - are we on track
  - how far along is the whole thing
  - how close is it to being finished
  - 项目进展如何
  - 项目进度
  - 整体完成了多少
  - 项目能按时完成吗
  - 项目现在推进得怎么样
params:
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
