# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: release-list-history
description: Lists past releases.
when_to_use: The user asks what has already shipped.
when_not_to_use: For releases that have not shipped.
domain: releases
effect: read
examples:
  - when did we last ship
  - show past releases
  - what has gone live so far
  - list the version history
  - which versions were already published
  - 查看发布历史记录
  - 上次发版是什么时候
  - 已经上线了哪些版本
  - 以前发布过什么
  - 历史版本列表
params:
  - name: project
    type: string
    required: false
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
