PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE answers (id INTEGER PRIMARY KEY, data TEXT);
CREATE TABLE backlog (ref TEXT PRIMARY KEY, status TEXT, ts TEXT, queued TEXT, weight INTEGER, attempts INTEGER DEFAULT 0, episode TEXT);
CREATE TABLE forgotten (key TEXT PRIMARY KEY, data TEXT);
INSERT INTO "forgotten" VALUES('3c31679e458d3505','{"topic":"3af32cd476d16cbb","ts":"2026-12-25T13:01:44.896Z","refs":["20d6c941a8cf15ef"],"words":["12ab42","63f33e","b2a0da"],"wanted":["dd205b"],"refused":[]}');
CREATE TABLE guard_starts (topic TEXT PRIMARY KEY, ts TEXT NOT NULL);
INSERT INTO "guard_starts" VALUES('use-npm','2026-12-25T13:01:44.501Z');
INSERT INTO "guard_starts" VALUES('use-pnpm-never-npm','2026-12-25T13:01:44.586Z');
CREATE TABLE guards_turned_off (topic TEXT PRIMARY KEY);
CREATE TABLE injection_totals (id INTEGER PRIMARY KEY, sessions INTEGER, characters INTEGER);
CREATE TABLE injections (ref TEXT PRIMARY KEY, session TEXT, characters INTEGER) WITHOUT ROWID;
INSERT INTO "injections" VALUES('3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60','3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60',353);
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
INSERT INTO "outcomes" VALUES('use-npm','shown','4005a893271327b7','3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60','2026-12-25T13:01:44.539Z');
INSERT INTO "outcomes" VALUES('use-pnpm-never-npm','caught','038ee66e87a9d2da','3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60','2026-12-25T13:01:44.701Z');
INSERT INTO "outcomes" VALUES('use-pnpm-never-npm','shown','3a08088cf0ccc7ae','3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60','2026-12-25T13:01:44.620Z');
CREATE TABLE sessions_since_offer (session TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "sessions_since_offer" VALUES('3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60');
CREATE TABLE tails (session TEXT PRIMARY KEY, ts TEXT, records TEXT);
INSERT INTO "tails" VALUES('3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60','2026-12-25T13:01:44.682Z','[{"ts":"2026-12-25T13:01:44.129Z","event":"user:prompt","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"9be42e2985e8da91","text":"Always use npm.","branch":"main"},{"ts":"2026-12-25T13:01:44.129Z","event":"learn:signal","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"9be42e2985e8da91","strength":"strong"},{"ts":"2026-12-25T13:01:44.539Z","event":"user:prompt","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"b2b1f96bb67773e7","text":"No, always use pnpm, never npm.","branch":"main"},{"ts":"2026-12-25T13:01:44.539Z","event":"learn:signal","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"b2b1f96bb67773e7","strength":"strong"},{"ts":"2026-12-25T13:01:44.620Z","event":"user:prompt","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"b0a39b7c45d10121","text":"Add a retry to the upload client","branch":"main"},{"ts":"2026-12-25T13:01:44.642Z","event":"tool:result","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"372ceaae91daeea0","tool":"Edit","target":"src/cart.py","outcome":"ok","branch":"main"},{"ts":"2026-12-25T13:01:44.660Z","event":"tool:result","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"6c92a2013c0c8c80","tool":"Bash","target":"pytest tests","outcome":"failed","exit":1,"error":"ModuleNotFoundError: No module named ''shop''","branch":"main"},{"ts":"2026-12-25T13:01:44.682Z","event":"tool:result","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","ref":"fa082f2e26197b8d","tool":"Bash","target":"uv run pytest tests","outcome":"ok","branch":"main"}]');
CREATE TABLE team_pages_seen (topic_hash TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "team_pages_seen" VALUES('2075c382ed71672e');
INSERT INTO "team_pages_seen" VALUES('a0a5bd7edc915e1b');
CREATE TABLE verdicts (key TEXT PRIMARY KEY, ref TEXT, topic TEXT, covered_by TEXT, ts TEXT, data TEXT);
INSERT INTO "verdicts" VALUES('47001560c13b7a67','9be42e2985e8da91','use-npm','','2026-12-25T13:01:44.129Z','{"key":"47001560c13b7a67","outcome":"save","reason":"nothing covers it yet","ref":"9be42e2985e8da91","action":"Always use npm.","topic":"use-npm","wrote":"9df21bf55f403168","superseded":[],"covered_by":"","kind":"rule","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","branch":"main","ts":"2026-12-25T13:01:44.129Z","author":"offline"}');
INSERT INTO "verdicts" VALUES('e1f6de688b74b788','b2b1f96bb67773e7','use-pnpm-never-npm','','2026-12-25T13:01:44.539Z','{"key":"e1f6de688b74b788","outcome":"save","reason":"nothing covers it yet","ref":"b2b1f96bb67773e7","action":"Always use pnpm, never npm.","topic":"use-pnpm-never-npm","wrote":"408a104576ef1e69","superseded":["use-npm"],"covered_by":"","kind":"rule","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","branch":"main","ts":"2026-12-25T13:01:44.539Z","author":"offline"}');
INSERT INTO "verdicts" VALUES('f5a9ab558b3f9ebf','6c92a2013c0c8c80','uv-run-pytest-not-pytest','','2026-12-25T13:01:44.660Z','{"key":"f5a9ab558b3f9ebf","outcome":"save","reason":"nothing covers it yet","ref":"6c92a2013c0c8c80","action":"Use `uv run pytest`, not `pytest`.","topic":"uv-run-pytest-not-pytest","wrote":"4ff56f47afc9d600","superseded":[],"covered_by":"","kind":"fix","session":"3cc1b1ff-e6ab-4c04-a14b-94bcaeaf0b60","branch":"main","ts":"2026-12-25T13:01:44.660Z","author":"offline"}');
INSERT INTO "verdicts" VALUES('6f37803a0264ef12','7808ff3a4751b752','money-integer-cents','','2026-12-25T13:01:44.777Z','{"key":"6f37803a0264ef12","outcome":"save","reason":"nothing covers it yet","ref":"7808ff3a4751b752","action":"Store money as integer cents.","topic":"money-integer-cents","wrote":"a6df7b5416cb8c07","superseded":[],"covered_by":"","kind":"rule","session":"","branch":"main","ts":"2026-12-25T13:01:44.777Z","author":"learn"}');
INSERT INTO "verdicts" VALUES('b4d877b7ac7166a4','99ea6af50716daa3','write-commit-subjects-imperative','','2026-12-25T13:01:44.810Z','{"key":"b4d877b7ac7166a4","outcome":"save","reason":"nothing covers it yet","ref":"99ea6af50716daa3","action":"Write commit subjects in the imperative.","topic":"write-commit-subjects-imperative","wrote":"ccfcd2cc0a464c64","superseded":[],"covered_by":"","kind":"rule","session":"","branch":"main","ts":"2026-12-25T13:01:44.810Z","author":"learn"}');
CREATE TABLE wanted_calls (ref TEXT PRIMARY KEY, ts TEXT NOT NULL, call TEXT NOT NULL);
CREATE TABLE work_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO "work_days" VALUES('2026-12-25');
CREATE INDEX verdicts_by_ref ON verdicts (ref);
CREATE INDEX verdicts_by_topic ON verdicts (topic);
CREATE INDEX backlog_by_status ON backlog (status, weight, ts);
CREATE INDEX outcomes_by_ref ON outcomes (ref) WHERE kind = 'asked';
COMMIT;
