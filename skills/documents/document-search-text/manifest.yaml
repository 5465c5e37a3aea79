# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: document-search-text
description: Searches documents by words in the title or text.
when_to_use: The user looks for a guide, a policy or a how-to.
when_not_to_use: To search tasks, or to open a document by its id.
domain: documents
effect: read
examples:
  - search the wiki
  - is there a guide on how to do this
  - where is the policy written down
  - find docs that mention a keyword
  - look up the procedure in the handbook
  - 搜索相关的文档
  - 有没有这方面的指南
  - 公司的规定在哪里查
  - 在知识库里找一下
  - 这个流程怎么走，有说明吗
params:
  - name: query
    type: string
    required: true
    description: Words to look for
    question: { en: What should I search for?, zh: 要搜索什么？ }
