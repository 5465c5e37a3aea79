# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: project-list-all
description: Lists all projects.
when_to_use: The user asks which projects exist.
when_not_to_use: For one project's details.
domain: projects
effect: read
examples:
  - what projects do we have
  - list every project
  - an overview of our initiatives
  - which projects are active
  - which projects does the company run
  - 我们有哪些项目
  - 列出所有项目
  - 项目清单
  - 现在有几个项目在做
  - 看看全部项目的概况
