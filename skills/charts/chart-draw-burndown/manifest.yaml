# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: chart-draw-burndown
description: Draws a project's burndown chart for the last four weeks.
when_to_use: The user wants a graph of remaining work over time.
when_not_to_use: For progress as a number.
domain: charts
effect: read
examples:
  - draw the burndown
  - graph remaining work over time
  - plot the trend of open tasks
  - show how fast we are burning down the backlog
  - chart what is left week by week
  - 画项目的燃尽图
  - 剩余工作量的趋势图
  - 看看任务随时间减少的曲线
  - 生成燃尽图表
  - 每周还剩多少任务，画出来
params:
  - name: project
    type: string
    required: true
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
