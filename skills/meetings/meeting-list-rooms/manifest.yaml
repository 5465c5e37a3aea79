# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: meeting-list-rooms
description: Lists the meeting rooms with their seats and equipment.
when_to_use: The user asks which rooms exist or how large they are.
when_not_to_use: To see which rooms are free, or to book one.
domain: meetings
effect: read
examples:
  - which room has a projector
  - what meeting rooms are there
  - how many people fit in the room
  - which is our largest conference room
  - where is there a whiteboard or video equipment
  - 公司有哪些会议室
  - 哪间会议室有投影仪
  - 会议室能坐多少人
  - 最大的会议室是哪间
  - 会议室都有什么设备
