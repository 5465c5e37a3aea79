# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: report-write-daily
description: Writes the daily report.
when_to_use: For today or a standup.
when_not_to_use: For a week or a month.
domain: reports
effect: read
examples:
  - today's standup summary
  - write the daily report
  - what got done today
  - end of day recap
  - the daily update
  - 生成今天的日报
  - 今天的工作总结
  - 站会要汇报什么
  - 今天完成了什么
  - 写个每日简报
params:
  - name: project
    type: string
    required: false
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
