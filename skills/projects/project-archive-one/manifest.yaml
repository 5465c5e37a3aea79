# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: project-archive-one
description: Archives a project.
when_to_use: A project is over or abandoned.
when_not_to_use: To delete a task.
domain: projects
effect: write
approval:
  text:
    en: This closes the project.
    zh: 这将归档该项目。
examples:
  - close the project
  - archive it
  - shelve the project, we are abandoning it
  - the project is over, wrap it up
  - retire this initiative
  - 归档项目
  - 关闭这个项目
  - 项目结束了，收起来吧
  - 这个项目不做了
  - 给项目结项
params:
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
