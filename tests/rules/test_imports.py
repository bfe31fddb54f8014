"""No module of the rules imports itself by way of others, not even for a type hint."""

import grimp


def test_no_module_of_the_rules_is_in_an_import_circle():
    graph = grimp.build_graph("rules", cache_dir=None)
    assert "rules.engine.character.sheet" in graph.modules
    circles = [
        (module, imported)
        for module in sorted(graph.modules)
        for imported in graph.find_modules_directly_imported_by(module)
        if graph.chain_exists(importer=imported, imported=module)
    ]
    assert circles == []
