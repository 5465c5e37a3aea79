# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: people-list-absences
description: Lists who is on leave on a day.
when_to_use: The user asks who is away, off or on holiday.
when_not_to_use: To book time off.
domain: people
effect: read
examples:
  - who is out tomorrow
  - is anyone on vacation today
  - who is away on Friday
  - show who is off sick or on leave
  - who will not be in the office
  - 今天谁休假
  - 明天有人请假吗
  - 周五谁不在
  - 查看休假名单
  - 哪些人不来上班
params:
  - name: day
    type: date
    required: false
    description: The day
    question: { en: On which day?, zh: 哪一天？ }
