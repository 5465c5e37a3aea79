# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: meeting-list-bookings
description: Shows the schedule of meetings on a day.
when_to_use: The user asks what is on the calendar.
when_not_to_use: To make or cancel a booking.
domain: meetings
effect: read
examples:
  - what meetings are on tomorrow
  - show today's schedule
  - what is on the calendar
  - list the room reservations
  - who has booked what on Friday
  - 明天有什么会议安排
  - 看看今天的日程
  - 周五有哪些会
  - 查看会议室的预订情况
  - 今天都有谁订了会议室
params:
  - name: day
    type: date
    required: false
    description: The day
    question: { en: On which day?, zh: 哪一天？ }
