# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: report-write-weekly
description: Writes the weekly report.
when_to_use: For the last seven days.
when_not_to_use: For one day or a month.
domain: reports
effect: read
examples:
  - sum up this week
  - write the weekly report
  - what happened in the last seven days
  - recap of the week for my manager
  - weekly status update
  - 生成本周的周报
  - 这周的工作总结
  - 过去七天做了什么
  - 汇报一下本周情况
  - 写个每周简报
params:
  - name: project
    type: string
    required: false
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
