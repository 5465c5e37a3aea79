# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: report-write-retrospective
description: Writes a retrospective.
when_to_use: To look back at what went well and what did not.
when_not_to_use: For a regular status report.
domain: reports
effect: read
examples:
  - retro with lessons learned
  - what went well and what did not
  - write a post-mortem
  - look back on the project
  - what could we do better next time
  - 做一次复盘回顾
  - 总结经验教训
  - 哪些做得好，哪些不好
  - 写个复盘报告
  - 回顾一下有什么可以改进
params:
  - name: project
    type: string
    required: false
    description: The project's name or id
    resolve: ../../workspace/find-by-name.ts#findProject
    question: { en: Which project?, zh: 哪个项目？ }
