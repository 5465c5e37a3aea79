# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: release-create-draft
description: Drafts a new release of a project.
when_to_use: The user prepares a version for later.
when_not_to_use: To make a release go live, or to start a project.
domain: releases
effect: write
examples:
  - prepare the next version
  - draft a release
  - cut a new version but do not ship it yet
  - set up a release for later
  - create a release candidate
  - 创建版本草稿
  - 准备下一个版本
  - 新建一个版本，先不上线
  - 起草一次发布
  - 登记新的版本号
params:
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
  - name: version
    type: string
    required: true
    description: The version, as major.minor.patch
    question: { en: Which version? Give it as 1.2.0., zh: 版本号是多少？格式如 1.2.0。 }
    pattern: ^\d+\.\d+\.\d+$
  - name: notes
    type: string
    required: false
    description: What changed
    question: { en: What changed?, zh: 有哪些改动？ }
