# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: release-get-notes
description: Shows one release's notes.
when_to_use: The user asks what changed in a release.
when_not_to_use: For a list of releases.
domain: releases
effect: read
examples:
  - show the changelog
  - what changed in this release
  - read the release notes
  - what is new in that version
  - which fixes does it include
  - 版本的更新说明
  - 这个版本改了什么
  - 查看更新日志
  - 这次发布包含哪些内容
  - 新版本修复了什么
params:
  - name: release
    type: string
    required: true
    description: The release's id
    pattern: ^R-\d+$
    question: { en: Which release? Give its id., zh: 哪个版本？请提供编号。 }
