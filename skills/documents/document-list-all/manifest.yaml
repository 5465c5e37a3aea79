# yaml-language-server: $schema=../../../schemas/manifest.schema.json
name: document-list-all
description: Lists the wiki's documents, newest first.
when_to_use: The user wants to browse the docs.
when_not_to_use: To look for a topic.
domain: documents
effect: read
examples:
  - what docs do we have
  - list the wiki's pages
  - browse the knowledge base
  - which documents were updated recently
  - show all documentation
  - 列出所有文档
  - 知识库里有什么
  - 看看文档目录
  - 最近更新了哪些文档
  - 我们有哪些资料
