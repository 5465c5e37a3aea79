# yaml-language-server: $schema=../schemas/registry.schema.json
domains:
  tasks:
    description: Single pieces of work.
    default_skill: task-list-open
  projects:
    description: Whole projects.
    default_skill: project-list-all
  people:
    description: Colleagues, their workload and their time off.
  meetings:
    description: Meeting rooms and their bookings.
    keywords: [room, meeting, 会议室]
    default_skill: meeting-list-bookings
  releases:
    description: Versions of a project's software.
    keywords: [release, 版本]
    default_skill: release-list-pending
  reports:
    description: Written summaries of a period.
    keywords: [report, retrospective, 日报, 周报, 月报, 复盘]
  charts:
    description: Pictures of the data.
    keywords: [chart, burndown, 图表]
  documents:
    description: The wiki.
    keywords: [document, wiki, 文档]
    default_skill: document-list-all
gateways:
  report:
    description: Writes project reports.
    when_to_use: The user wants a daily, weekly or monthly report, or a retrospective.
    domain: reports
    examples:
      - write a report
      - 写一份报告
    skills:
      - report-write-daily
      - report-write-weekly
      - report-write-monthly
      - report-write-retrospective
