--!strict
-- Keeps a character's state while the character is outside the game, for as long as it exists.
--
-- The game may drop the character without destroying it, so no table here refers to the state or to
-- the character strongly. A connection on a marker inside the character keeps the state alive, and
-- the state refers to no Instance. A clone has no marker, because the marker is not Archivable.

local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Core = require("../Poise/Core")
local Poise = require("../Poise")
local Records = require("../Model/Motion/Records")
local Rulebook = require("../Tuning/Rulebook")

type Record = Characters.Record

type State = {
	Character: Character.Character,
	Body: Records.Body?,
	BodyTick: number,
	Pool: Poise.Pool?,
	Core: Core.Core?,
	MustWake: boolean,
	BorrowerId: number?,
	IsCopy: boolean?,
	IsCorpse: boolean?,
}

local MARKER_NAME = "TeeterState"
local ID_ATTRIBUTE = "Id"

local states: { [number]: State? } = setmetatable({}, { __mode = "v" }) :: any
local lastId = Random.new():NextInteger(1, 2 ^ 20) * 2 ^ 30 -- differs between copies of Teeter

local function copyState(from: State, to: State)
	to.Character, to.Body, to.BodyTick = from.Character, from.Body, from.BodyTick
	to.Pool, to.Core = from.Pool, from.Core
	to.MustWake, to.BorrowerId = from.MustWake, from.BorrowerId
	to.IsCopy, to.IsCorpse = from.IsCopy, from.IsCorpse
end

local function findState(marker: Instance): State?
	return if marker.Name == MARKER_NAME
		then states[marker:GetAttribute(ID_ATTRIBUTE) :: any]
		else nil
end

-- A listener may refer to the character, and that cycle would never be collected.
local function clearListenersIfDetached(id: number)
	local state = states[id]
	if state and state.Core then
		Core.clearListeners(state.Core)
	end
end

-- Removes this copy's marker from `model`, and returns its state.
local function takeState(model: Model): State?
	local markers: { Instance } = if model:FindFirstChild(MARKER_NAME)
		then model:GetChildren()
		else {}
	for _, marker in markers do
		local state = findState(marker)
		if state then
			states[marker:GetAttribute(ID_ATTRIBUTE) :: any] = nil
			marker:Destroy()
			return state
		end
	end
	return nil
end

local Detached = {}

--- Moves the state of `record` into its model. `onMoved` handles the marker's AncestryChanged, and
--- must not refer to the model.
function Detached.save(record: Record, onMoved: (moved: Instance) -> ())
	takeState(record.Model)
	lastId += 1
	local id, state, marker = lastId, {} :: any, Instance.new("Configuration")
	copyState(record :: any, state)
	states[id] = state
	if record.Core then
		record.Core.Hook = nil
		if Core.hasListeners(record.Core) then
			task.delay(Characters.ARRIVAL_SECONDS, clearListenersIfDetached, id)
		end
	end
	-- The loop may visit `record` once more, after a new record has loaded the state.
	record.Character, record.IsSaved = Character.newCharacter(Rulebook.current), true
	record.Body, record.Pool, record.Core = nil, nil, nil
	marker.Name, marker.Archivable = MARKER_NAME, false
	marker:SetAttribute(ID_ATTRIBUTE, id)
	marker.Parent = record.Model
	marker.AncestryChanged:Connect(onMoved :: any)
	marker.Destroying:Connect(function()
		if states[id] and state.Core then
			Core.destroy(state.Core)
		end
		states[id] = nil
	end)
end

--- Moves any saved state of its model into `record`, and returns whether there was any.
function Detached.load(record: Record): boolean
	local state = takeState(record.Model)
	record.IsSaved = nil
	if state then
		copyState(state, record :: any)
	end
	return state ~= nil
end

--- Returns the characters with saved state, among `moved` and its descendants.
function Detached.findModels(moved: Instance): { Model }
	local models = {}
	for _, marker in moved:GetDescendants() do
		if findState(marker) then
			table.insert(models, marker.Parent :: Model)
		end
	end
	return models
end

return table.freeze(Detached)
