# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: task-search-title
description: Searches tasks by words in the title.
when_to_use: The user describes a task and does not know its id.
when_not_to_use: To search the wiki, or to list a person's or a project's tasks.
domain: tasks
effect: read
examples:
  - find the task about this
  - search tickets by keyword
  - is there a task that mentions it
  - look up an issue, I forgot its id
  - do we already track this somewhere
  - 搜索相关的任务
  - 按关键词查找任务
  - 有没有关于这个的任务
  - 找一下标题里带这个词的工单
  - 我忘了任务编号，帮我搜一下
params:
  - name: query
    type: string
    required: true
    description: Words from the title
    question: { en: What should I search for?, zh: 要搜索什么？ }
