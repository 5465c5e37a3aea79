# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: release-publish-version
description: Publishes a pending release.
when_to_use: The user wants a release to go live.
when_not_to_use: To draft a release or withdraw one.
domain: releases
effect: write
requires:
  - release-list-pending
examples:
  - ship the release
  - publish it
  - deploy the version to production
  - make it go live
  - roll it out to users
  - 把版本发布上线
  - 正式发版
  - 部署到生产环境
  - 现在上线
  - 把这个版本推送给用户
params:
  - name: release
    type: string
    required: true
    description: The release's id
    pattern: ^R-\d+$
    question: { en: Which release? Give its id., zh: 哪个版本？请提供编号。 }
