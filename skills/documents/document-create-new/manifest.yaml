# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: document-create-new
description: Creates a document.
when_to_use: The user wants to write a new page.
when_not_to_use: To add to an existing page, or to create a task or a project.
domain: documents
effect: write
examples:
  - write a new wiki page
  - create a document
  - start a doc with this title
  - save these notes as a new page
  - put a new guide in the knowledge base
  - 新建一篇文档
  - 创建一个知识库页面
  - 写一份新的说明
  - 把这些内容存成文档
  - 起草一篇指南
params:
  - name: title
    type: string
    required: true
    description: The document's title
    min_length: 1
    question: { en: What is the title?, zh: 标题是什么？ }
  - name: text
    type: string
    required: true
    description: The text
    min_length: 1
    question: { en: What should it say?, zh: 内容是什么？ }
