PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (id INTEGER PRIMARY KEY, data TEXT);
CREATE TABLE backlog (ref TEXT PRIMARY KEY, status TEXT, ts TEXT, queued TEXT, weight INTEGER, attempts INTEGER DEFAULT 0, episode TEXT);
CREATE TABLE forgotten (key TEXT PRIMARY KEY, data TEXT);
INSERT INTO "forgotten" VALUES('3c31679e458d3505','{"topic":"3af32cd476d16cbb","ts":"2026-12-25T13:24:53.189Z","refs":["fa584876ce47c689"],"words":["12ab42","63f33e","b2a0da"],"wanted":["dd205b"],"refused":[]}');
CREATE TABLE guard_starts (topic TEXT PRIMARY KEY, ts TEXT NOT NULL);
INSERT INTO "guard_starts" VALUES('use-npm','2026-12-25T13:24:52.679Z');
INSERT INTO "guard_starts" VALUES('use-pnpm-never-npm','2026-12-25T13:24:52.803Z');
CREATE TABLE guards_turned_off (topic TEXT PRIMARY KEY);
CREATE TABLE injection_totals (id INTEGER PRIMARY KEY, sessions INTEGER, characters INTEGER);
CREATE TABLE injections (ref TEXT PRIMARY KEY, session TEXT, characters INTEGER) WITHOUT ROWID;
INSERT INTO "injections" VALUES('44e8b5e3-86f1-4e04-9d0e-feea5e6cddca','44e8b5e3-86f1-4e04-9d0e-feea5e6cddca',353);
CREATE TABLE last_recalled (topic_hash TEXT PRIMARY KEY, day TEXT) WITHOUT ROWID;
INSERT INTO "last_recalled" VALUES('e488bb95747a6346','2026-12-25');
CREATE TABLE open_prompts (session TEXT PRIMARY KEY, ts TEXT NOT NULL, ref TEXT, text TEXT);
CREATE TABLE outcome_days (
        day TEXT, kind TEXT, count INTEGER, PRIMARY KEY (day, kind)
    ) WITHOUT ROWID;
CREATE TABLE outcome_totals (
        topic TEXT, kind TEXT, count INTEGER, latest TEXT, PRIMARY KEY (topic, kind)
    ) WITHOUT ROWID;
CREATE TABLE outcomes (
        topic TEXT, kind TEXT, ref TEXT, session TEXT, ts TEXT, PRIMARY KEY (topic, kind, ref)
    ) WITHOUT ROWID;
INSERT INTO "outcomes" VALUES('use-npm','shown','73deba44556f2d1c','44e8b5e3-86f1-4e04-9d0e-feea5e6cddca','2026-12-25T13:24:52.737Z');
INSERT INTO "outcomes" VALUES('use-pnpm-never-npm','caught','125aaef7aeec86b3','44e8b5e3-86f1-4e04-9d0e-feea5e6cddca','2026-12-25T13:24:52.936Z');
INSERT INTO "outcomes" VALUES('use-pnpm-never-npm','shown','62a99b766d61a125','44e8b5e3-86f1-4e04-9d0e-feea5e6cddca','2026-12-25T13:24:52.846Z');
CREATE TABLE sessions_since_offer (session TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "sessions_since_offer" VALUES('44e8b5e3-86f1-4e04-9d0e-feea5e6cddca');
CREATE TABLE tails (session TEXT PRIMARY KEY, ts TEXT, records TEXT);
INSERT INTO "tails" VALUES('44e8b5e3-86f1-4e04-9d0e-feea5e6cddca','2026-12-25T13:24:52.917Z','[{"ts":"2026-12-25T13:24:52.239Z","event":"user:prompt","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"95e3a05553ed0ace","text":"Always use npm.","branch":"main"},{"ts":"2026-12-25T13:24:52.239Z","event":"learn:signal","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"95e3a05553ed0ace","strength":"strong"},{"ts":"2026-12-25T13:24:52.737Z","event":"user:prompt","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"05e6ac088c5c787d","text":"No, always use pnpm, never npm.","branch":"main"},{"ts":"2026-12-25T13:24:52.737Z","event":"learn:signal","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"05e6ac088c5c787d","strength":"strong"},{"ts":"2026-12-25T13:24:52.846Z","event":"user:prompt","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"63d3dcac6a1b2b2d","text":"Add a retry to the upload client","branch":"main"},{"ts":"2026-12-25T13:24:52.873Z","event":"tool:result","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"664442bb81b6c3b0","tool":"Edit","target":"src/cart.py","outcome":"ok","branch":"main"},{"ts":"2026-12-25T13:24:52.894Z","event":"tool:result","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"cad0fdf347c54753","tool":"Bash","target":"pytest tests","outcome":"failed","exit":1,"error":"ModuleNotFoundError: No module named ''shop''","branch":"main"},{"ts":"2026-12-25T13:24:52.917Z","event":"tool:result","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","ref":"d01788502f2989a2","tool":"Bash","target":"uv run pytest tests","outcome":"ok","branch":"main"}]');
CREATE TABLE team_pages_seen (topic_hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "team_pages_seen" VALUES('2075c382ed71672e');
INSERT INTO "team_pages_seen" VALUES('a0a5bd7edc915e1b');
CREATE TABLE verdicts (key TEXT PRIMARY KEY, ref TEXT, topic TEXT, covered_by TEXT, ts TEXT, data TEXT);
INSERT INTO "verdicts" VALUES('f26e6f7d5b4fbcf5','95e3a05553ed0ace','use-npm','','2026-12-25T13:24:52.239Z','{"key":"f26e6f7d5b4fbcf5","outcome":"save","reason":"nothing covers it yet","ref":"95e3a05553ed0ace","action":"Always use npm.","topic":"use-npm","wrote":"9df21bf55f403168","superseded":[],"covered_by":"","kind":"rule","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","branch":"main","ts":"2026-12-25T13:24:52.239Z","author":"offline"}');
INSERT INTO "verdicts" VALUES('31eb495038ad5d7d','05e6ac088c5c787d','use-pnpm-never-npm','','2026-12-25T13:24:52.737Z','{"key":"31eb495038ad5d7d","outcome":"save","reason":"nothing covers it yet","ref":"05e6ac088c5c787d","action":"Always use pnpm, never npm.","topic":"use-pnpm-never-npm","wrote":"408a104576ef1e69","superseded":["use-npm"],"covered_by":"","kind":"rule","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","branch":"main","ts":"2026-12-25T13:24:52.737Z","author":"offline"}');
INSERT INTO "verdicts" VALUES('4c5bec26e0ff92cf','cad0fdf347c54753','uv-run-pytest-not-pytest','','2026-12-25T13:24:52.894Z','{"key":"4c5bec26e0ff92cf","outcome":"save","reason":"nothing covers it yet","ref":"cad0fdf347c54753","action":"Use `uv run pytest`, not `pytest`.","topic":"uv-run-pytest-not-pytest","wrote":"4ff56f47afc9d600","superseded":[],"covered_by":"","kind":"fix","session":"44e8b5e3-86f1-4e04-9d0e-feea5e6cddca","branch":"main","ts":"2026-12-25T13:24:52.894Z","author":"offline"}');
INSERT INTO "verdicts" VALUES('36687aee49b52053','fcbb64859c882245','money-integer-cents','','2026-12-25T13:24:53.027Z','{"key":"36687aee49b52053","outcome":"save","reason":"nothing covers it yet","ref":"fcbb64859c882245","action":"Store money as integer cents.","topic":"money-integer-cents","wrote":"a6df7b5416cb8c07","superseded":[],"covered_by":"","kind":"rule","session":"","branch":"main","ts":"2026-12-25T13:24:53.027Z","author":"learn"}');
INSERT INTO "verdicts" VALUES('246d4f39523f7254','bb5097301b418023','write-commit-subjects-imperative','','2026-12-25T13:24:53.068Z','{"key":"246d4f39523f7254","outcome":"save","reason":"nothing covers it yet","ref":"bb5097301b418023","action":"Write commit subjects in the imperative.","topic":"write-commit-subjects-imperative","wrote":"ccfcd2cc0a464c64","superseded":[],"covered_by":"","kind":"rule","session":"","branch":"main","ts":"2026-12-25T13:24:53.068Z","author":"learn"}');
CREATE TABLE wanted_calls (ref TEXT PRIMARY KEY, ts TEXT NOT NULL, call TEXT NOT NULL);
CREATE TABLE work_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "work_days" VALUES('2026-12-25');
CREATE INDEX verdicts_by_ref ON verdicts (ref);
CREATE INDEX verdicts_by_topic ON verdicts (topic);
CREATE INDEX backlog_by_status ON backlog (status, weight, ts);
CREATE INDEX outcomes_by_ref ON outcomes (ref) WHERE kind = 'asked';
COMMIT;
