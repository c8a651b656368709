--!strict
-- Tells a character that is in use from a clone of one, and puts a clone's rig back as it was.
--
-- While the server has changed a rig, by so much as a flinch, the character has a tag and an
-- attribute. The attribute names this copy of Teeter and a list of the original values. It is positive
-- during a reaction, which no other copy may join. Rigs of one kind share a list, so there are few.

local Adapter = require("../Rig/Adapter")
local Characters = require("../Runtime/Characters")
local Events = require("../Runtime/Events")
local Grip = require("../Rig/Grip")
local RagdollMass = require("../Rig/RagdollMass")
local Rig = require("../Rig")
local UndoLog = require("../Rig/UndoLog")

local ATTRIBUTE = Events.IN_USE
local TAG = ATTRIBUTE
local MOST_LISTS = 256 -- the oldest is forgotten first
local ANY_VALUE = "*"
local LIST_SPAN = 2 ^ 30
local THIS_COPY = Random.new():NextInteger(1, 2 ^ 20)

local lists: { [number]: string? } = {}
local ids: { [string]: number? } = {}
local made = 0

-- The same for an instance and its copy in a clone.
local function keyOf(instance: Instance, model: Model): string
	local parent = instance.Parent
	local holder = if parent and parent ~= model then parent.Name else ""
	return `{holder}/{instance.Name}/{instance.ClassName}`
end

local function spell(value: any): string
	if typeof(value) == "PhysicalProperties" then
		return `{value.Density},{value.Friction},{value.Elasticity},{value.FrictionWeight},{value.ElasticityWeight},{value.AcousticAbsorption}`
	end
	return tostring(value)
end

local function parse(text: string): unknown
	local numbers = {}
	for place, part in string.split(text, ",") do
		numbers[place] = tonumber(part)
	end
	if #numbers > 1 then
		return (PhysicalProperties.new :: any)(table.unpack(numbers))
	end
	return numbers[1] or (if text == "nil" then nil else text == "true")
end

local function idOf(list: string): number
	if not ids[list] then
		made += 1
		ids[lists[made - MOST_LISTS] or ""], lists[made - MOST_LISTS] = nil, nil
		ids[list], lists[made] = made, list
	end
	return ids[list] :: number
end

local Clones = { TAG = TAG }

local function readMark(model: Model): number?
	local mark = model:GetAttribute(ATTRIBUTE)
	return if type(mark) == "number" then mark else nil
end

local function isOfThisCopy(mark: number): boolean
	return math.abs(mark) // LIST_SPAN == THIS_COPY
end

local function writeMark(model: Model, mark: number?)
	model:SetAttribute(ATTRIBUTE, mark)
	if mark then
		model:AddTag(TAG)
	else
		model:RemoveTag(TAG)
	end
end

-- A Humanoid sets CanCollide of its torso and limbs by its state, also as a clone enters Workspace.
local function isCollisionSetByState(part: Instance): boolean
	local humanoid = part.Parent and part.Parent:FindFirstChildOfClass("Humanoid")
	return humanoid ~= nil
		and humanoid.EvaluateStateMachine
		and Rig.KNOWN_NAMES[part.Name] == true
		and not (part.Name == "Head" or part.Name == "HumanoidRootPart")
end

local function listOriginals(record: Characters.Record): string
	local setup, playing = record.Setup, record.Playing
	local logs: { UndoLog.UndoLog? } = { record.KeptWhole }
	logs[2] = playing and playing.Control.Log
	if setup then
		logs[3] = setup.Mass
		for _, limb in setup.Rig.Limbs do
			logs[4 + limb.Index] = limb.Loosened
		end
	end
	local originals: { [string]: string } = {}
	local function note(instance: Instance, property: string, original: unknown, written: string?)
		if
			not (property == "CanCollide" and original == true and isCollisionSetByState(instance))
		then
			originals[`{keyOf(instance, record.Model)} {property}`] =
				`{spell(original)} {written or ANY_VALUE}`
		end
	end
	local gripped = playing and playing.Gripped
	if setup and (record.Grip or gripped) then -- which takes away collisions afresh in each frame
		for part, collides in Grip.solidsOf(gripped, setup.Rig) do
			note(part, "CanCollide", collides)
		end
	end
	for _, log in logs do
		for _, change in (log :: UndoLog.UndoLog).Changes do
			-- A mass is written once, so any other value on a clone is the game's own.
			local written = if setup and log == setup.Mass then spell(change.Written) else nil
			note(change.Instance, change.Property, change.Original, written)
		end
	end
	local lines = {}
	for key, original in originals do
		table.insert(lines, `{key} {original}`)
	end
	table.sort(lines)
	return table.concat(lines, "\n")
end

--- Brings the attribute and the tag up to date with the server's changes to the rig of `record`.
function Clones.mark(record: Characters.Record)
	local present, mark = readMark(record.Model), nil :: number?
	if record.Setup or record.Playing or record.KeptWhole.Changes[1] then
		mark = (THIS_COPY * LIST_SPAN + idOf(listOriginals(record)))
			* (if record.Setup then 1 else -1)
	end
	-- A mark that this record did not write is another copy's, or that of the clone's original.
	local mayWrite = present == nil or present == record.CloneMark or record.Setup ~= nil
	record.CloneMark = if mayWrite then mark else nil
	if mayWrite and mark ~= present then
		writeMark(record.Model, mark)
	end
end

--- Returns "Foreign" if another copy of Teeter has `model` in a reaction, and "Clone" if `model` is
--- a clone of a character that this copy was changing.
function Clones.identify(model: Model): "Foreign" | "Clone" | nil
	local mark, record = readMark(model), Characters.byModel[model]
	if not mark or (record and record.CloneMark == mark) then
		return nil
	end
	return if isOfThisCopy(mark) then "Clone" elseif Events.isInUse(model) then "Foreign" else nil
end

function Clones.restore(model: Model)
	local list = lists[math.abs(readMark(model) or 0) % LIST_SPAN]
	local byKey: { [string]: { Instance } } = {}
	writeMark(model, nil)
	model:SetAttribute(RagdollMass.ATTRIBUTE, nil)
	for _, instance: any in model:GetDescendants() do
		local _, below = Adapter.endsOf(instance)
		if below and below.Part.Parent == model then
			instance.Transform = CFrame.identity
		end
		local key = keyOf(instance, model)
		byKey[key] = byKey[key] or {}
		table.insert(byKey[key], instance)
	end
	for key, property, value, written in string.gmatch(list or "", "([^\n]*) (%a+) (%S+) (%S+)") do
		local instances: { any } = byKey[key :: string] or {}
		for _, instance in instances do
			if written == ANY_VALUE or spell(instance[property]) == written then
				instance[property] = parse(value :: string)
			end
		end
	end
end

return table.freeze(Clones)
