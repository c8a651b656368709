--!strict
-- The pieces that messages about bad input are made of. The `teeter` command words them the same.

local MOST_SHOWN = 80 -- characters of a key or a value
local MAX_LISTED_NAMES = 60
local MIN_TYPO_LENGTH = 3 -- characters; a shorter name is within MAX_EDITS of unrelated ones
local MAX_EDITS = 2 -- insertions and deletions, for one wrong or swapped character
local CHARACTERS_PER_EDIT = 3 -- a long name allows more edits

local ESCAPES: { [string]: string } = {
	['"'] = '\\"',
	["\\"] = "\\\\",
	["\b"] = "\\b",
	["\f"] = "\\f",
	["\n"] = "\\n",
	["\r"] = "\\r",
	["\t"] = "\\t",
}

local Wording = {}

local function shorten(text: string): string
	local length = utf8.len(text)
	if (length or #text) <= MOST_SHOWN then
		return text
	end
	local cut = if length then utf8.offset(text, MOST_SHOWN + 1) :: number else MOST_SHOWN + 1
	return `{string.sub(text, 1, cut - 1)}...`
end

local function escape(character: string): string
	return ESCAPES[character] or string.format("\\u%04x", string.byte(character))
end

--- A value on one short line.
function Wording.show(value: unknown): string
	if type(value) == "string" then
		return `"{(string.gsub(shorten(value), '[%z\1-\31"\\]', escape))}"`
	elseif type(value) == "table" then
		return if next(value :: any) == nil then "{}" else "{...}"
	elseif type(value) == "number" or type(value) == "boolean" then
		return tostring(value)
	end
	local kind: string = typeof(value)
	return if kind == "Instance" then (value :: any).ClassName else kind
end

--- The dotted path of a key, quoted unless it is a plain word.
function Wording.join(path: string, key: unknown): string
	local plain = type(key) == "string" and string.find(key, "^[%w_-]+$") ~= nil
	return `{path}.{if plain then shorten(key :: string) else Wording.show(key)}`
end

--- One fault: where it is, what is there, and what should be.
function Wording.problem(path: string, value: unknown, advice: string): string
	return `{path} = {Wording.show(value)}: {advice}`
end

--- Every fault in one message.
function Wording.report(problems: { string }): string
	if #problems == 1 then
		return problems[1]
	end
	return `the tuning has {#problems} problems:\n  {table.concat(problems, "\n  ")}`
end

--- What all spellings of a key share: `MisstepChance` and `misstep_chance` fold alike.
function Wording.fold(key: string): string
	return string.lower((string.gsub(key, "[-_ ]", "")))
end

-- The number of insertions and deletions that turn `a` into `b`.
local function countEdits(a: string, b: string): number
	local row = { [0] = 0 }
	for j = 1, #b do
		row[j] = j
	end
	for i = 1, #a do
		local diagonal = row[0]
		row[0] += 1
		for j = 1, #b do
			local same = string.byte(a, i) == string.byte(b, j)
			local cost = if same then diagonal else math.min(row[j], row[j - 1]) + 1
			diagonal, row[j] = row[j], cost
		end
	end
	return row[#b]
end

-- The first candidate with the fewest edits from `key`, if a typo explains them. Otherwise the
-- candidate that contains `key`, if exactly one does.
local function findCloseName(key: string, candidates: { string }): string?
	local isLongEnough = #key >= MIN_TYPO_LENGTH
	local match: string?, minEditCount = nil, math.huge
	local superstrings: { string } = {}
	for _, candidate in candidates do
		local folded = string.sub(Wording.fold(candidate), 1, MOST_SHOWN)
		local maxEdits = if isLongEnough
			then math.max(MAX_EDITS, #folded // CHARACTERS_PER_EDIT)
			else 0
		local editCount = countEdits(key, folded)
		if editCount <= maxEdits and editCount < minEditCount then
			match, minEditCount = candidate, editCount
		elseif isLongEnough and string.find(folded, key, 1, true) then
			table.insert(superstrings, candidate)
		end
	end
	return match or (if #superstrings == 1 then superstrings[1] else nil)
end

--- A hint that suggests the key of `names` that is close to `name`, or lists them all.
function Wording.nearest(name: string, names: { [string]: any }): string
	local candidates = {}
	for candidate in names do
		table.insert(candidates, candidate)
	end
	table.sort(candidates)
	local match = findCloseName(string.sub(Wording.fold(name), 1, MOST_SHOWN), candidates)
	if match then
		return `the nearest is {Wording.show(match)}`
	end
	local listed = {}
	for index = 1, math.min(#candidates, MAX_LISTED_NAMES) do
		listed[index] = Wording.show(candidates[index])
	end
	local omittedCount = #candidates - #listed
	local suffix = if omittedCount > 0 then ` and {omittedCount} more` else ""
	return `expected one of {table.concat(listed, ", ")}{suffix}`
end

--- Advice for a name that is not among the keys of `names`.
function Wording.unknown(noun: string, name: string, names: { [string]: any }): string
	return `no {noun} is named {Wording.show(name)}; {Wording.nearest(name, names)}`
end

return table.freeze(Wording)
