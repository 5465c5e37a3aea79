# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: release-list-pending
description: Lists the releases that wait to be published.
when_to_use: The user asks what is ready to ship.
when_not_to_use: For releases that have shipped.
domain: releases
effect: read
examples:
  - which releases are pending
  - what is ready to ship
  - what is waiting to go out
  - show upcoming versions
  - any unpublished drafts in the queue
  - 有哪些待发布的版本
  - 哪些版本还没上线
  - 接下来要发什么
  - 查看等待发版的列表
  - 有什么准备好可以发布的
