# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: chart-draw-workload
description: Draws a chart of open tasks by person.
when_to_use: The user wants a graph of the workload.
when_not_to_use: For the numbers alone, or for work by status.
domain: charts
effect: read
examples:
  - visualise the load per person
  - chart open tasks by assignee
  - graph who is busiest
  - plot the team's workload
  - a bar chart of everyone's tasks
  - 画一张工作量柱状图
  - 按人画任务数量图
  - 把大家的负载可视化
  - 用图表看看谁最忙
  - 每个人的任务分布图
