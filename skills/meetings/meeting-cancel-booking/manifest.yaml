# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: meeting-cancel-booking
description: Cancels a booking.
when_to_use: A meeting is called off.
when_not_to_use: To make a booking.
domain: meetings
effect: write
approval:
  text:
    en: This gives up the room.
    zh: 这将释放该会议室。
examples:
  - cancel the booking
  - call off the meeting
  - we no longer need the room
  - free up the room I reserved
  - drop my reservation
  - 取消预订
  - 会不开了
  - 把会议室退掉
  - 撤销会议室预约
  - 释放我订的会议室
params:
  - name: booking
    type: string
    required: true
    description: The booking's id
    pattern: ^B-\d+$
    question: { en: Which booking? Give its id., zh: 哪个预订？请提供编号。 }
