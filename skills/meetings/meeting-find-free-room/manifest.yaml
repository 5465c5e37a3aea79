# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: meeting-find-free-room
description: Finds the rooms that are free at a time.
when_to_use: The user asks what is available.
when_not_to_use: To reserve a room.
domain: meetings
effect: read
examples:
  - is any room free tomorrow at 10am
  - which rooms are available this afternoon
  - find an empty room
  - check room availability
  - is there anywhere vacant to meet
  - 明天上午十点有空闲的会议室吗
  - 下午哪间会议室空着
  - 找个没人用的会议室
  - 查一下可用的会议室
  - 还有地方开会吗
params:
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
    question: { en: Until when?, zh: 到几点？ }
    pattern: ^([01]\d|2[0-3]):[0-5]\d$
