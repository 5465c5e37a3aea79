# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: meeting-book-room
description: Books a meeting room.
when_to_use: The user wants to reserve a room.
when_not_to_use: Only to see what is free.
domain: meetings
effect: write
examples:
  - book a room for tomorrow at 3pm
  - reserve the conference room on Friday
  - schedule a meeting
  - grab us a room for an hour
  - I need a place for our review, hold one
  - 预订明天下午三点的会议室
  - 帮我订个会议室
  - 预约周五的会议室
  - 安排一场会议
  - 我们要开会，占个房间
params:
  - name: room
    type: string
    required: true
    description: The room's name or id
    resolve: ../../workspace/find-by-name.ts#findRoom
    question: { en: Which room?, zh: 哪间会议室？ }
  - name: day
    type: date
    required: true
    description: The day
    question: { en: On which day?, zh: 哪一天？ }
  - name: starts
    type: string
    required: true
    description: The start, as HH:MM
    pattern: ^([01]\d|2[0-3]):[0-5]\d$
    question: { en: From what time?, zh: 几点开始？ }
  - name: ends
    type: string
    required: false
    description: "The end, as HH:MM. Default: an hour later"
    question: { en: When does it end?, zh: 几点结束？ }
    pattern: ^([01]\d|2[0-3]):[0-5]\d$
  - name: topic
    type: string
    required: false
    description: What the meeting is about
    question: { en: What is the meeting about?, zh: 会议主题是什么？ }
