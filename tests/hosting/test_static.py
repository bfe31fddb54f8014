import io
import re
from urllib.parse import urljoin

import pytest
import requests
from django.contrib.staticfiles.storage import staticfiles_storage
from fontTools.ttLib import TTFont

from umfsite.assets.collect import collect_if_changed

pytestmark = pytest.mark.sqlite


def test_all_that_the_home_page_loads_is_hashed_and_kept_for_good(shared_server):
    links = set(re.findall(r'"(/static/[^"#]+)', requests.get(shared_server.url).text))
    assert {link.rpartition(".")[2] for link in links} >= {"css", "js"}
    for link in links:
        reply = requests.get(shared_server.url + link, headers={"Accept-Encoding": "br"})
        assert reply.status_code == 200 and "immutable" in reply.headers["Cache-Control"], link
        assert reply.headers.get("Content-Encoding") == "br" or link.endswith("woff2") or len(reply.content) < 500


def test_the_stylesheets_come_as_one_with_their_pictures(shared_server):
    (link,) = re.findall(r'"(/static/css/base/all[^"]+)', requests.get(shared_server.url).text)
    sheet = requests.get(shared_server.url + link).text
    assert "@import" not in sheet and -1 < sheet.find("--lamp:") < sheet.find(".skyline {") < sheet.find(
        ".city-outline"
    )
    pictures = re.findall(r'url\("(\.\./.+?)"\)', sheet)
    assert {requests.get(urljoin(shared_server.url + link, name)).status_code for name in pictures} == {200}
    assert link in requests.get(f"{shared_server.url}/worker.js").text


def test_the_fonts_hold_the_signs_of_the_rules_and_other_scripts_come_apart(shared_server):
    sheet = f"{shared_server.url}/static/fonts/fonts.css"
    names = re.findall(r'url\("(.+?)"\)', requests.get(sheet).text)
    files = {name: requests.get(urljoin(sheet, name)).content for name in names}
    letters = {name: set(map(chr, TTFont(io.BytesIO(file)).getBestCmap())) for name, file in files.items()}
    for face in ("lora", "lora-italic", "montserrat"):
        assert letters[f"{face}.woff2"] >= set("Aé−–’…×")
        assert "Ж" in letters[f"{face}-cyrillic.woff2"] - letters[f"{face}.woff2"]
        assert "ł" in letters[f"{face}-extended.woff2"]
    assert sum(len(files[f"{face}.woff2"]) for face in ("lora", "lora-italic", "montserrat")) < 125_000


def collect_from(settings, tmp_path):
    settings.DATA_DIR, settings.STATIC_ROOT = tmp_path, tmp_path / "out"
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STORAGES = {"staticfiles": {"BACKEND": "umfsite.assets.storage.HashedStorage"}}


def test_each_way_to_name_a_file_gets_its_hash(settings, tmp_path):
    script = """import "./b.js"; import {\n x } from '../js/b.js'; export * from "./b.js"; import("./b.js");"""
    styles = """@import "b.css"; @import url(b.css); a { mask: url('b.css#x'), url("data:,b.css") }"""
    files = {"js/a.js": script, "js/b.js": "", "a.css": styles, "b.css": "", "library.js": 'import "./gone.js";'}
    (tmp_path / "source/js").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "source" / name).write_text(text)
    collect_from(settings, tmp_path)
    collect_if_changed()
    out = {name: settings.STATIC_ROOT / staticfiles_storage.stored_name(name) for name in files}
    assert out["js/a.js"].read_text() == script.replace("b.js", out["js/b.js"].name)
    assert out["a.css"].read_text() == styles.replace("b.css", out["b.css"].name, 3)


def test_modules_that_import_each_other_are_renamed_when_either_changes(settings, tmp_path):
    modules = tmp_path / "source" / "js"
    modules.mkdir(parents=True)
    (modules / "a.js").write_text('import { b } from "./b.js";\nexport const a = 1;\n')
    collect_from(settings, tmp_path)
    seen = set()
    for value in (2, 33):
        (modules / "b.js").write_text(f'import {{ a }} from "./a.js";\nexport const b = {value};\n')
        collect_if_changed()
        a, b = (settings.STATIC_ROOT / staticfiles_storage.stored_name(f"js/{name}.js") for name in "ab")
        assert f'"./{b.name}"' in a.read_text() and f'"./{a.name}"' in b.read_text()
        seen |= {a.name, b.name}
    assert len(seen) == 4
