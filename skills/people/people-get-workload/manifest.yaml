# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: people-get-workload
description: Counts each person's open tasks.
when_to_use: The user asks who is busy or has capacity.
when_not_to_use: To draw a chart.
domain: people
effect: read
examples:
  - who has the most work
  - who has capacity for more
  - how busy is she
  - is anyone overloaded
  - how many open tasks does each person have
  - 谁最忙
  - 大家的工作量
  - 谁比较闲，还能接活
  - 他手头的事多不多
  - 每个人有多少任务
params:
  - name: person
    type: string
    required: false
    description: The person's name or id
    resolve: ../../workspace/find-by-name.ts#findPerson
    question: { en: Who?, zh: 哪位同事？ }
