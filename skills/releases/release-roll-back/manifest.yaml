# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: release-roll-back
description: Rolls back a published release.
when_to_use: A release broke something and must be withdrawn.
when_not_to_use: To publish a release.
domain: releases
effect: write
approval:
  text:
    en: This withdraws a live release.
    zh: 这将撤回已上线的版本。
examples:
  - revert the release
  - roll it back
  - undo the deployment
  - the new version broke production, pull it
  - go back to the previous version
  - 回滚版本
  - 撤回这次发布
  - 线上出问题了，退回去
  - 恢复到上一个版本
  - 把刚发的版本下线
params:
  - name: release
    type: string
    required: true
    description: The release's id
    pattern: ^R-\d+$
    question: { en: Which release? Give its id., zh: 哪个版本？请提供编号。 }
