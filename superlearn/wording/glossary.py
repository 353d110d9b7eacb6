"""Wordings that mean one thing, in several languages. Each row is `meaning: wording, wording…`.

An empty meaning marks words that say nothing about the rule. `never` negates what follows it, `forbidden` the whole
clause, and `versus` opens the rejected half of a choice.
"""


def _table(rows: str) -> dict[str, str]:
    pairs = (row.partition(":") for row in rows.strip().splitlines())
    return {word.strip(): meaning for meaning, _, words in pairs for word in words.split(",") if word.strip()}


SPACED = _table("""
: from now on, going forward, in the future, in future, from here on, at all times, every time, each time, next time
: as a rule, by default, make sure, be sure, keep in mind, remember that, remember this, note that, i told you, i said
: don't forget, do not forget, never forget, by hand, under any circumstances, no matter what, at all, any more
: make a, make an, make any, make the, make it, i'll, i will, got it, understood
: por favor, a partir de agora, a partir de ahora, de ahora en adelante, neste projeto, nesse projeto, no projeto
: en este proyecto, dans ce projet, in diesem projekt, ab jetzt, в этом проекте, s'il te plaît
: 항상, 반드시, 앞으로, 절대
always: siempre, sempre, toujours, immer, всегда, завжди, हमेशा, دائما, دائمًا
never: don't, dont, do not, doesn't, does not, mustn't, must not, shouldn't, should not, can't, cannot, can not, won't
never: will not, may not, shall not, isn't, is not, aren't, are not, no longer, no more, not to, stay away from
never: nunca, jamás, jamais, não, nao, evite, evita, nie, niemals, nicht, kein, keine, pas, никогда не, не, нельзя
never: ніколи не, لا, मत, नहीं, no uses, no usar, n'utilise jamais, n'utilise pas, ne jamais, ne pas, nunca uses
forbidden: not allowed, is not allowed, are not allowed, isn't allowed, aren't allowed, banned, prohibited, off limits
forbidden: off-limits, запрещено, proibido, prohibido, interdit, verboten
forbidden: 마세요, 마, 말것, 금지, 않는다, 마라
forbidden instead ,: 말고, 대신, 대신에
versus: instead of, rather than, in place of, as opposed to, but not, and not, em vez de, ao invés de, en vez de
versus: en lugar de, au lieu de, plutôt que, statt, anstatt, вместо, а не, замість, e não, y no, et pas, und nicht
always use: never use anything but, never use anything other than, don't use anything but, don't use anything other than
use: go with, stick to, stick with, switch to, switched to, moved to, rely on, opt for, usa, usar, usamos, utilise
use: utilisez, utiliser, utiliza, verwende, benutze, nutze, verwenden, используй, используйте, использовать
use: используем, використовуй, 사용, 사용하세요, 사용해, 사용하지, 쓰세요, 써, 쓰지, استخدم, تستخدم
because: so that, otherwise, porque, parce que, weil, потому что, since
before: prior to, ahead of, antes de, antes do, avant de, avant, bevor, перед
use: go back to, switch back to, back to
: is fine, are fine, is ok, are ok, is allowed, are allowed
dockercompose: docker-compose
belong in: go in, go into, go under
edit: write to, write into
git stage: git add
pr: pull request, pull requests, merge request, merge requests, prs
e2e: end-to-end, end to end
main: main branch
master: master branch
develop: develop branch
env: environment variable, environment variables, env var, env vars
venv: virtual environment, virtualenv, virtual env
lockfile: lock file, lock files
typehint: type hint, type hints, type annotation, type annotations
typecheck: type check, type-check, type checking, type-checking, type checker
test: test suite, testes, тесты
force push: push --force, push -f
camelcase: camel case, camel-case
snakecase: snake_case, snake case, snake-case
kebabcase: kebab-case, kebab case
pascalcase: pascal case, pascal-case
english: inglês, inglés, anglais, englisch, английском
portuguese: português
spanish: español
tab: табы, tabulações, tabulaciones
space: пробелы, espaços, espacios, espaces, leerzeichen
port: porta, puerto, порт
""")

UNSPACED = _table("""
: 请记住, 记住, 記住, 请, 請, 以后, 以後, 今后, 今後, 从现在开始, 在这个项目中, 在这个项目里, 这个项目, 本项目, 我们, 都
: 的, 了, 吧, 把, 要, 需要, 应该, 先, 再, 直接, 手动, 进行, 不要忘记, 别忘了, 只, 在, 时, 到, 来, 去, 一下, 千万
: このプロジェクト, このリポジトリ, 絶対, 下さい, 直接
always: 总是, 總是, 始终, 一律, 永远, 必须, 必須, 一定, 统一, 务必, 每次, 常に, 必ず, いつも, เสมอ
never: 不要, 别, 別用, 不用, 不能, 不许, 不准, 不得, 不可以, 不应该, 不再, 勿, 避免, 不, ห้าม, อย่า, ไม่
forbidden: 禁止, 严禁, ない, ません, 避け, ダメ, だめ, 使うな, するな
forbidden ,: ないで, 使わず, せず
forbidden instead ,: ではなく, じゃなく, でなく, の代わりに
versus: 而不是, 而非, 不是, 代替, 替代
use: 使用, 用, 采用, 改用, 使, ใช้
run: 运行, 執行, 执行, 跑, 実行
write: 写, 编写, 書
before: 之前, 前
after: 之后, 后, 後
because: 因为, 否则
or: 或者, 或
edit: 修改, 编辑, 改动, 編集, 変更
delete: 删除, 削除
test: 测试, 測試, テスト
commit: 提交, コミット
push: 推送, プッシュ
force: 强制, 強制
branch: 分支, ブランチ
main: 主分支
install: 安装, インストール
dependency: 依赖, 依存
comment: 注释, コメント
reply: 回复, 回答, 返答
indent: 缩进, インデント
tab: 制表符, タブ
space: 个空格, 空格, スペース
port: 端口, ポート
chinese: 简体中文, 中文, 中国語
english: 英文, 英语, 英語
japanese: 日本語, 日语, 日文
frontend: 前端
backend: 后端
""")

# Words that only look as if they held one of the above.
COMPOUNDS = """
用户 调用 应用 引用 用例 禁用 启用 复用 别名 特别 区别 级别 分别 识别 类别
不同 请求 重要 主要 摘要 当前 前缀 后缀 后台 名前 时间 超时 只读
"""

SYNONYMS = _table("""
edit: modify, change, touch, alter
delete: remove, erase
directory: folder, dir
dependency: dep, deps, package, library, lib
documentation: doc, docs
configuration: config
database: db
production: prod
reply: respond, answer, response
lint: linter
migration: migrate
format: formatter
indent: indentation
character: char, chars
javascript: js
typescript: ts
postgres: postgresql
brief: short, concise, terse
secret: credential
message: msg
ask: confirm
""")
