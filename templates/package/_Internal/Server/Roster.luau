--!strict
-- Takes characters on, runs the model's entry points on them, and lets them go when they leave.

local Players = game:GetService("Players")

local Budgets = require("./Budgets")
local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Clones = require("./Clones")
local Core = require("../Poise/Core")
local Detached = require("./Detached")
local Drivers = require("./Drivers")
local Events = require("../Runtime/Events")
local Facts = require("../Model/Rules/Facts")
local HumanoidRestore = require("./HumanoidRestore")
local Lifecycle = require("../Playback/Lifecycle")
local ModelEvents = require("../Model/Character/Events")
local Outbox = require("./Outbox")
local Packing = require("../Net/Packing")
local Probes = require("../Rig/Probes")
local Reactions = require("../Model/Character/Reactions")
local Reentrancy = require("../Runtime/Reentrancy")
local Rig = require("../Rig")
local Time = require("../Runtime/Time")
local Transitions = require("./Transitions")
local UndoLog = require("../Rig/UndoLog")
local Warnings = require("./Warnings")

local DEEPEST = Vector3.new(0, 2000, 0) -- studs under a surface, at which a diver swims

type Record = Characters.Record

export type EntryPoint = (
	character: Character.Character,
	facts: Facts.Facts,
	now: number
) -> { ModelEvents.Event }

local Roster = {
	--- Set by the server's entry module. Reconnects a record that has been given its saved state.
	onLoaded = function(_record: Record) end,
}

local function resumeInWorkspace(record: Record)
	if not record.Model:IsDescendantOf(workspace) then
		return
	end
	if record.MustWake or record.BorrowerId then
		Drivers.leaseOf(record, Time.now())
	end
	Budgets.update(record)
end

local function loadSavedState(record: Record)
	if Detached.load(record) then
		record.Kept = true
		resumeInWorkspace(record)
		Roster.onLoaded(record)
	end
end

-- `moved` is a detached character or an ancestor of one.
local function onDetachedMoved(moved: Instance)
	if moved:IsDescendantOf(game) then
		for _, model in Detached.findModels(moved) do
			Roster.recordOf(model)
		end
	end
end

--- Stops watching for its death.
function Roster.spare(record: Record)
	UndoLog.undo(record.DeathWatch and record.DeathWatch.Log)
	record.DeathWatch = nil
	UndoLog.undo(if record.Setup then nil else record.KeptWhole)
end

local function leave(record: Record, destination: Characters.Destination)
	local model, now = record.Model, Time.now()
	Transitions.apply(record, Reactions.leave(record.Character, now), now)
	Lifecycle.release(record)
	Roster.spare(record)
	Budgets.removeCorpse(record)
	if record.Lease then -- neither its owner nor its Humanoid's state can change until it is back
		Drivers.endLease(record, record.Lease)
	end
	record.Kept = record.Kept or record.MustWake or record.BorrowerId ~= nil
	local hasReturned = destination == "Detached" and model:IsDescendantOf(game)
	if
		destination == "Storage"
		or hasReturned
		or record.IsSaved
		or Characters.byModel[model] ~= record
	then
		return
	end
	local isReplaced = record.Player and Players:GetPlayerFromCharacter(model) ~= record.Player
	if destination == "Detached" and record.Kept and not isReplaced then
		Detached.save(record, onDetachedMoved)
	elseif record.Core then
		Core.destroy(record.Core)
	end
	record.Kept, record.MustWake = false, false
end

local function onLeave(record: Record, destination: Characters.Destination)
	Reentrancy.turn(record, leave, destination)
end

--- A character's record, made on first use.
function Roster.recordOf(model: Model): Record
	local record = Characters.byModel[model]
	if record then
		if record.IsSaved then -- it has outlived the save
			loadSavedState(record)
		end
		return record
	end
	local added = Characters.add(model, onLeave)
	added.Player = Players:GetPlayerFromCharacter(model)
	UndoLog.listen(
		added.Ties,
		model.AncestryChanged:Connect(function()
			Reentrancy.turn(added, resumeInWorkspace)
		end)
	)
	loadSavedState(added)
	return added
end

--- In a turn: whether the character is ours to change. A clone of one that was reacting is put right.
function Roster.claim(record: Record): boolean
	local identity = if record.Setup then nil else Clones.identify(record.Model)
	if identity == "Clone" then
		Clones.restore(record.Model)
		Events.mark(record.Model)
	elseif identity == "Foreign" then
		Warnings.once(
			record.Model,
			"is in use by another copy of Teeter; have your game require one copy"
		)
	end
	return identity ~= "Foreign"
end

-- A client can claim any state, so the water is looked for too.
local function isSwimming(rig: Rig.Rig): boolean
	if rig.Humanoid:GetState() ~= Enum.HumanoidStateType.Swimming then
		return false
	end
	local surface = Probes.castAt(workspace.Terrain, rig.Root.Position + DEEPEST, -DEEPEST)
	return (surface ~= nil and surface.Material == Enum.Material.Water) or Probes.isInWater(rig)
end

--- In a turn: all of the facts, as they are now. If the rig is `needed` and unfit, it warns.
function Roster.factsOf(record: Record, needed: boolean): Facts.Facts
	local facts = Transitions.complete(record, Characters.readFacts(record))
	facts.InWater = record.Rig ~= nil and isSwimming(record.Rig)
	local fault = needed and not facts.HasRig and facts.HasHealth and Rig.fault(record.Model)
	if fault then -- not for the dead, whose joints may have broken
		Warnings.once(record.Model, `cannot react, because {fault}`)
	end
	return facts
end

local function run(record: Record, needsRig: boolean, entry: EntryPoint, met: Instance?): boolean
	if not Roster.claim(record) then
		return false
	end
	local facts, now = Roster.factsOf(record, needsRig), Time.now()
	if record.Rig and not needsRig then
		Probes.readRoom(facts, record.Rig)
	end
	local events = entry(record.Character, facts, now)
	Transitions.apply(record, events, now, met)
	return #events > 0
end

--- Runs an entry point that starts a reaction, and says whether it did anything. It may be
--- about something that the character has `met`.
function Roster.start(model: Model, entry: EntryPoint, met: Instance?): boolean
	return model:IsDescendantOf(workspace)
		and Reentrancy.turn(Roster.recordOf(model), run, true, entry, met) ~= false
end

--- Likewise, for one that changes a reaction under way.
function Roster.change(model: Model, entry: EntryPoint): boolean
	local record = Characters.byModel[model]
	return record ~= nil and Reentrancy.turn(record, run, false, entry, nil) ~= false
end

--- In a turn: makes a character as new, but for its health.
function Roster.renew(record: Record)
	local now = Time.now()
	if Roster.claim(record) then
		Transitions.apply(record, Reactions.reset(record.Character, now), now)
		Outbox.post(record, Packing.Renewed, {})
		Lifecycle.renew(record)
		HumanoidRestore.restoreRevived(record, now)
		Budgets.update(record)
	end
end

return Roster
