# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: chart-draw-status
description: Draws a chart of tasks by status.
when_to_use: The user wants a picture of how work is spread over statuses.
when_not_to_use: For work by person or over time.
domain: charts
effect: read
examples:
  - plot the task breakdown
  - chart tasks by status
  - visualize done versus to do
  - show the status distribution as a graph
  - a picture of how many tasks are in each state
  - 画一张任务状态分布图
  - 按状态画个图表
  - 把任务完成情况可视化
  - 各状态任务占比图
  - 用柱状图展示任务状态
params:
  - name: project
    type: string
    required: false
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
