-- Every table of local/state.sqlite. Released stores hold these, so a table or column is never renamed or dropped.

-- The gate's decision on each candidate, and hashes of what the user forgot.
CREATE TABLE IF NOT EXISTS verdicts (key TEXT PRIMARY KEY, ref TEXT, topic TEXT, covered_by TEXT, ts TEXT, data TEXT);
CREATE INDEX IF NOT EXISTS verdicts_by_ref ON verdicts (ref);
CREATE INDEX IF NOT EXISTS verdicts_by_topic ON verdicts (topic);
CREATE TABLE IF NOT EXISTS forgotten (key TEXT PRIMARY KEY, data TEXT);

-- What page files said before the latest edits.
CREATE TABLE IF NOT EXISTS versions (path TEXT, edit INTEGER, data TEXT, PRIMARY KEY (path, edit));

-- Episodes that one batch leaves open for the next.
CREATE TABLE IF NOT EXISTS tails (session TEXT PRIMARY KEY, ts TEXT, records TEXT);
CREATE TABLE IF NOT EXISTS open_prompts (session TEXT PRIMARY KEY, ts TEXT NOT NULL, ref TEXT, text TEXT);
CREATE TABLE IF NOT EXISTS backfilled_prompts (identity TEXT PRIMARY KEY, ref TEXT);

-- What waits for a model, where each prompt was typed, answers not yet merged, and what became of each page's wording.
CREATE TABLE IF NOT EXISTS backlog (
    ref TEXT PRIMARY KEY, status TEXT, ts TEXT, queued TEXT, weight INTEGER, attempts INTEGER DEFAULT 0, episode TEXT
);
CREATE INDEX IF NOT EXISTS backlog_by_status ON backlog (status, weight, ts);
CREATE TABLE IF NOT EXISTS origins (ref TEXT PRIMARY KEY, origin TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS answers (id INTEGER PRIMARY KEY, data TEXT);
CREATE TABLE IF NOT EXISTS compiled (key TEXT PRIMARY KEY, topic TEXT, data TEXT);
CREATE INDEX IF NOT EXISTS compiled_by_topic ON compiled (topic);

-- What recurs across sessions. A forked session repeats its parent's refs, and the sighting stays the parent's.
CREATE TABLE IF NOT EXISTS workflow_sightings (steps TEXT, session TEXT, ref TEXT, UNIQUE (steps, ref));
CREATE TABLE IF NOT EXISTS workflow_proposals (steps TEXT PRIMARY KEY, ref TEXT);
CREATE TABLE IF NOT EXISTS wishes (wish TEXT, ref TEXT, ts TEXT, data TEXT, PRIMARY KEY (wish, ref));

-- What checks are backtested on: the agent's latest calls, and those among them that the user wanted.
CREATE TABLE IF NOT EXISTS calls (ref TEXT PRIMARY KEY, ts TEXT NOT NULL, record TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS calls_by_time ON calls (ts);
CREATE TABLE IF NOT EXISTS wanted_calls (ref TEXT PRIMARY KEY, ts TEXT NOT NULL, call TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS guard_starts (topic TEXT PRIMARY KEY, ts TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS guards_turned_off (topic TEXT PRIMARY KEY);

-- Whether pages work. The oldest rows are folded into totals.
CREATE TABLE IF NOT EXISTS outcomes (
    topic TEXT, kind TEXT, ref TEXT, session TEXT, ts TEXT, PRIMARY KEY (topic, kind, ref)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS outcomes_by_call ON outcomes (ref);
CREATE TABLE IF NOT EXISTS remedies (topic TEXT PRIMARY KEY, wording TEXT, earlier_repeats INTEGER);
CREATE TABLE IF NOT EXISTS injections (ref TEXT PRIMARY KEY, session TEXT, characters INTEGER) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS outcome_totals (
    topic TEXT, kind TEXT, count INTEGER, latest TEXT, PRIMARY KEY (topic, kind)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS outcome_days (day TEXT, kind TEXT, count INTEGER, PRIMARY KEY (day, kind)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS injection_totals (id INTEGER PRIMARY KEY, sessions INTEGER, characters INTEGER);

-- Ageing, and what the user has been told.
CREATE TABLE IF NOT EXISTS work_days (day TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS last_recalled (topic_hash TEXT PRIMARY KEY, day TEXT) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS sessions_since_offer (session TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS dismissals (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS team_pages_seen (topic_hash TEXT PRIMARY KEY) WITHOUT ROWID;

-- The instruction files that are followed, how they last stood in each worktree, and a model's rules for each part.
CREATE TABLE IF NOT EXISTS followed (key TEXT PRIMARY KEY, is_on INTEGER);
CREATE TABLE IF NOT EXISTS followed_seen (key TEXT PRIMARY KEY, data TEXT, is_outdated INTEGER);
CREATE TABLE IF NOT EXISTS followed_parts (key TEXT PRIMARY KEY, data TEXT);
