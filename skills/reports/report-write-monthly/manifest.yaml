# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: report-write-monthly
description: Writes the monthly report.
when_to_use: For the last thirty days.
when_not_to_use: For one day or a week.
domain: reports
effect: read
examples:
  - sum up this month
  - write the monthly report
  - what did we achieve in the last thirty days
  - month-end recap
  - monthly status update
  - 生成本月的月报
  - 这个月的工作总结
  - 过去三十天做了什么
  - 月度汇报
  - 月底了，总结一下
params:
  - name: project
    type: string
    required: false
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
