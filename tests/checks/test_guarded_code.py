import pytest
from support.guards import decision, guarded, objection

EDITS = {
    "import lodash": (
        ["import _ from 'lodash'", '} from "lodash/fp";', "const _ = require('lodash')", "await import('lodash')"],
        ["import x from 'lodash-es'", "// import _ from 'lodash'", "import lodash from './own'", "name = 'lodash'"],
        "a.ts",
    ),
    "import unittest": (
        ["import unittest", "import os, unittest as u", "    from unittest import TestCase, mock"],
        ["from unittest.mock import patch", "from unittest import mock", "# import unittest", "from . import unittest"],
        "a.py",
    ),
    "import lazy-static": (["use lazy_static::lazy_static;"], ["use crate::lazy_static::x;"], "a.rs"),
    ": any": (["let a: any = 1"], ["f() // note: any value", 'fail("got: any")', "let a: anything"], "a.ts"),
    "console.log": (["if (a) console.log('b')"], ["f(); // was console.log(b)", "t('has no console.log')"], "a.ts"),
}


def stops(workspace, path, text, old="", **details):
    file = str(workspace.path / path)
    return bool(objection(workspace, "Edit", file_path=file, old_string=old, new_string=text, **details))


@pytest.mark.parametrize("text", EDITS)
def test_code_is_stopped_where_it_is_used_and_not_where_it_is_named(workspace, text):
    uses, mentions, path = EDITS[text]
    guarded(workspace, text=[text])
    assert [line for line in uses + mentions if stops(workspace, path, line)] == uses
    assert not stops(workspace, "README.md", uses[0])
    assert not stops(workspace, path, f"{uses[0]}\nmore()", old=uses[0])


def test_a_forbidden_library_is_not_installed_unless_the_user_asks(workspace):
    guarded(workspace, text=["import lodash", "import requests"])
    installs = ["npm i -D lodash@4", "pnpm add zod lodash", "python3 -m pip install 'requests>=2'", "uv add requests"]
    others = ["npm install", "npm rm lodash", "npm i lodash-es", "rg lodash", "git add lodash", "uv add requests-mock"]
    assert [line for line in installs + others if decision(workspace, line)] == installs
    assert "it runs yarn add lodash" in objection(workspace, "Bash", command="yarn add lodash").reason
    assert decision(workspace, "npm i lodash", prompt="Use lodash for this one.") is None
    assert not stops(workspace, "a.ts", "import _ from 'lodash'", prompt="Use lodash for this one.")
    assert stops(workspace, "a.ts", "import _ from 'lodash'", prompt="Remove lodash.")
