--!strict
-- Brings hits to the model: where on the body they landed, and the pool that they drain.

local Characters = require("../Runtime/Characters")
local Core = require("../Poise/Core")
local Flinches = require("../Playback/Flinches")
local ForceFields = require("../Rig/ForceFields")
local Lifecycle = require("../Playback/Lifecycle")
local Looking = require("../Model/Character/Looking")
local Model = require("../Model/Character/Hits")
local ModelEvents = require("../Model/Character/Events")
local Moves = require("../Model/Character/Moves")
local Outbox = require("./Outbox")
local Packing = require("../Net/Packing")
local Playback = require("../Model/Character/Playback")
local Poise = require("../Poise")
local PoiseModel = require("../Model/Rules/Poise")
local Pool = require("../Poise/Pool")
local Probes = require("../Rig/Probes")
local Reentrancy = require("../Runtime/Reentrancy")
local Rig = require("../Rig")
local Rng = require("../Model/Maths/Rng")
local Roster = require("./Roster")
local Rulebook = require("../Tuning/Rulebook")
local Time = require("../Runtime/Time")
local Transitions = require("./Transitions")
local Tuning = require("../Tuning")
local Types = require("../Types")

type Record = Characters.Record

local random = Random.new()

local Hits = {}

--- One that nobody chose.
function Hits.newSeed(): number
	return random:NextInteger(0, Rng.SEED_COUNT - 1)
end

local function followBreak(record: Record, result: PoiseModel.Result)
	local hit, now =
		Model.plainHit(Tuning.findImpact(nil) :: Tuning.Impact, Hits.newSeed()), Time.now()
	local ours, facts = Roster.claim(record), Roster.factsOf(record, false)
	facts.HasRig = facts.HasRig and ours
	Transitions.apply(
		record,
		Model.followBreak(record.Character, hit, result, facts, Rulebook.current, now),
		now
	)
end

--- Makes a change to `core` replicate, and a break cause a reaction in the character of `record`.
function Hits.connectPool(record: Record, core: Core.Core)
	core.Hook = function(broke: PoiseModel.Result?)
		if core.Destroyed then
			record.Pool, record.Core, record.Character.Pool = nil, nil, nil
		end
		Outbox.poolChanged(record)
		if broke then
			Reentrancy.turn(record, followBreak, broke)
		end
	end
end

--- What lies behind a character's pool, which is made on first use.
function Hits.coreOf(record: Record): Core.Core
	if record.Core then
		return record.Core
	end
	local pool, core =
		Pool.new(Tuning.findPoiseProfile(nil) :: Tuning.PoiseProfile, record.Model.Name)
	record.Pool, record.Core, record.Character.Pool, record.Kept = pool, core, core, true
	Hits.connectPool(record, core)
	return core
end

-- A source that is a character shares its victim's hit-stop.
local function stopAttacker(source: Instance, impact: Tuning.Impact, events: { ModelEvents.Event })
	local isCharacter = source:IsA("Model") and source:FindFirstChildOfClass("Humanoid")
	for _, event in events do
		if isCharacter and event.Kind == ModelEvents.Happened.Paused then
			Roster.start(source :: Model, function(attacker, facts, now)
				return Moves.stopAttacker(attacker, impact, facts, now)
			end)
		end
	end
end

--- In a turn.
function Hits.land(record: Record, hit: Model.Hit, given: Types.Hit): Poise.Result?
	if not Roster.claim(record) then
		return nil
	end
	local facts, now = Roster.factsOf(record, true), Time.now()
	local core = if facts.HasHealth then Hits.coreOf(record) else nil
	facts.HasForceField = ForceFields.isProtected(record.Model)
	if record.Rig then
		hit.Joint = Rig.limbAt(record.Rig, given.Part, given.Position).Index
	end
	if hit.Impact.Reaction and record.Rig then
		Probes.readAltitude(facts, record.Rig)
	end
	local result, events = Model.landHit(record.Character, hit, facts, Rulebook.current, now)
	local answer, rig = Core.result(result, if core then core.Tiers else {}), record.Rig
	local source: Instance? = given.Source
	if given.Id then
		Outbox.post(record, Packing.HitNamed, { Id = given.Id }, source)
	end
	Transitions.apply(record, events, now, source, function()
		local flinch = Flinches.describe(record, rig :: Rig.Rig, hit, given.Part, given.Position)
		Looking.feelHit(record.Character, flinch, now)
		Outbox.post(record, Packing.Flinched, flinch)
		Flinches.show(record, flinch)
	end)
	if source and hit.Impact.HitStopSeconds > 0 then
		stopAttacker(source, hit.Impact, events)
	end
	if given.Id then
		Outbox.post(record, Packing.HitNamed, {})
	end
	if core and result.Damage > 0 then
		Core.announce(core, answer)
	end
	return answer
end

--- In a turn.
function Hits.setImmune(record: Record, seconds: number)
	local now = Time.now()
	record.Kept = true
	Transitions.apply(record, Moves.setImmune(record.Character, seconds, now), now)
end

--- In a turn: raises the arms against a hit that will travel along a unit vector.
function Hits.anticipate(record: Record, direction: Vector3)
	local isAlive, rig = Roster.claim(record) and Roster.factsOf(record, true).HasHealth, record.Rig
	if isAlive and rig then
		local way, protected = Flinches.inRootSpace(rig, direction), record.Character.Protected
		local message =
			{ Protected = protected, DirectionX = way.X, DirectionY = way.Y, DirectionZ = way.Z }
		Outbox.post(record, Packing.Shielded, message)
		Playback.shield(Lifecycle.bodyOf(record), message)
	end
end

return table.freeze(Hits)
