# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: people-get-profile
description: Shows one person's team, job title and email address.
when_to_use: The user wants to contact someone or know their role.
when_not_to_use: For a person's tasks or time off.
domain: people
effect: read
examples:
  - what is his email
  - how do I contact her
  - what is their job title
  - which team is he in
  - who is this person and what is her role
  - 她的邮箱和联系方式
  - 怎么联系他
  - 他是什么职位
  - 她在哪个部门
  - 查看同事的个人资料
params:
  - name: person
    type: string
    required: true
    description: The person's name or id
    resolve: ../../workspace/find-by-name.ts#findPerson
    question: { en: Who?, zh: 哪位同事？ }
