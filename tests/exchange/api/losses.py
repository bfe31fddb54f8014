"""What one OpenAPI document has lost since another, for a program that was written against the older."""

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def losses(old, new):
    """One line for each loss. Shapes are compared by what they hold, so any but an action's may be renamed."""
    return list(dict.fromkeys(Comparison(old, new).of_paths()))


def resolved(document, schema):
    while "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    return schema


def values(schema):
    """The values that a schema is limited to, or None."""
    return [schema["const"]] if "const" in schema else schema.get("enum")


def action_types(schema):
    return values(schema.get("properties", {}).get("type", {})) or []


class Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.under_way = set()

    def of_paths(self):
        for path, methods in self.old["paths"].items():
            for method, old in methods.items():
                where = f"{method.upper()} {path}"
                if new := self.new["paths"].get(path, {}).get(method):
                    yield from self.of_operation(where, old, new)
                else:
                    yield f"{where} is gone"

    def of_operation(self, where, old, new):
        if new.get("security") and not old.get("security"):
            yield f"{where}: a key is newly required"
        yield from self.of_schema(f"{where} parameters", parameters(old), parameters(new), sent=True)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where}: a body is newly required"
        yield from self.of_content(f"{where} body", old_body, new_body, sent=True)
        for status, reply in old["responses"].items():
            if status in new["responses"]:
                yield from self.of_content(f"{where} {status}", reply, new["responses"][status], sent=False)
            else:
                yield f"{where} {status} is gone"

    def of_content(self, where, old, new, sent):
        for media, content in old.get("content", {}).items():
            if media in new.get("content", {}):
                yield from self.of_schema(
                    where, content.get("schema", {}), new["content"][media].get("schema", {}), sent
                )
            else:
                yield f"{where} as {media} is gone"

    def of_schema(self, where, old, new, sent):
        """`sent` is for what a program sends. A reply may promise more than it did, but not less."""
        old, new = resolved(self.old, old), resolved(self.new, new)
        # A shape may hold others of its own kind.
        if (pair := (id(old), id(new))) not in self.under_way:
            self.under_way.add(pair)
            yield from self.of_shape(where, old, new, sent)
            self.under_way.remove(pair)

    def of_shape(self, where, old, new, sent):
        if "anyOf" in old or "anyOf" in new:
            yield from self.of_choices(where, old, new, sent)
            if "properties" not in old:
                return
        if "type" in new and new["type"] != old.get("type") and (sent or "type" in old):
            yield f"{where} has changed its type"
            return
        if values(new) is not None:
            if sent and values(old) is None:
                yield f"{where} is newly limited to a list"
            yield from (f"{where}: {value!r} is gone" for value in values(old) or [] if value not in values(new))
        if sent:
            yield from tightened(where, old, new)
        yield from self.of_fields(where, old, new, sent)
        for inner in ("items", "additionalProperties", "propertyNames"):
            if isinstance(new.get(inner), dict):
                was = old[inner] if isinstance(old.get(inner), dict) else {}
                yield from self.of_schema(f"{where}[]", was, new[inner], sent)

    def of_fields(self, where, old, new, sent):
        for name, field in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self.of_schema(f"{where}.{name}", field, new["properties"][name], sent)
            else:
                yield f"{where}.{name} is gone"
        was, now = set(old.get("required", [])), set(new.get("required", []))
        if sent:
            yield from (f"{where}.{name} is newly required" for name in sorted(now - was))
        else:
            yield from (f"{where}.{name} may now be missing" for name in sorted(was - now))

    def of_choices(self, where, old, new, sent):
        """Each old choice must live on in a new one. The losses of the nearest are the ones that are told."""
        olds, choices = old.get("anyOf", [old]), new.get("anyOf", [new])
        for choice in olds:
            named, heirs = where, choices
            # Two games may have an action of one type, so an action is known by its schema's name.
            if "$ref" in choice and (kinds := action_types(resolved(self.old, choice))):
                named, heirs = f"{where}<{'|'.join(kinds)}>", [one for one in choices if one == choice]
            tried = (list(self.of_schema(named, choice, heir, sent)) for heir in heirs)
            yield from min(tried, key=len, default=[f"{named} is gone"])
        if not sent and {"type": "null"} in choices and {"type": "null"} not in olds:
            yield f"{where} may now be null"


def parameters(operation):
    """An operation's parameters, as the fields of one object."""
    named = {f"{one['in']}:{one['name']}": one for one in operation.get("parameters", [])}
    return {
        "properties": {name: one["schema"] for name, one in named.items()},
        "required": [name for name, one in named.items() if one.get("required")],
    }


def tightened(where, old, new):
    for bound in LOWER_BOUNDS:
        if bound in new and (bound not in old or new[bound] > old[bound]):
            yield f"{where}: {bound} is tighter"
    for bound in UPPER_BOUNDS:
        if bound in new and (bound not in old or new[bound] < old[bound]):
            yield f"{where}: {bound} is tighter"
    if new.get("pattern") not in (None, old.get("pattern")):
        yield f"{where} has a new pattern"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield f"{where} newly refuses other fields"
