--!strict
-- Keeps what plays on this peer's copy of a rig in step with its character: on the present rig, in
-- the present mode, and in the hands of the present driver.

local Players = game:GetService("Players")
local RunService = game:GetService("RunService")

local Anatomy = require("../Model/Skeleton/Anatomy")
local Authority = require("../Rig/Authority")
local Body = require("../Model/Motion/Body")
local Characters = require("../Runtime/Characters")
local Grip = require("../Rig/Grip")
local Joints = require("../Rig/Joints")
local LatePhysics = require("../Rig/LatePhysics")
local Modes = require("../Model/Character/Modes")
local Moves = require("./Moves")
local Playback = require("../Model/Character/Playback")
local PoseWriter = require("../Rig/PoseWriter")
local Posing = require("../Model/Character/Posing")
local RagdollMass = require("../Rig/RagdollMass")
local Records = require("../Model/Motion/Records")
local Rig = require("../Rig")
local RootControl = require("../Rig/RootControl")
local Sensor = require("../Rig/Sensor")
local SocketSlack = require("../Rig/SocketSlack")
local Throws = require("../Model/Rules/Throws")
local Time = require("../Runtime/Time")
local Tracks = require("../Rig/Tracks")
local Tumbling = require("../Model/Motion/Tumbling")
local UndoLog = require("../Rig/UndoLog")

local Mode, Root = Modes.Mode, Modes.Root

local IS_CLIENT = not RunService:IsServer()
local SETTLE_TICKS = 6 -- for a new driver's Humanoid to enter Physics

type Record = Characters.Record
type Playing = Characters.Playing

local Lifecycle = {}

--- Whether this peer simulates the body. On the server, both sides of this are nil.
function Lifecycle.isDriving(record: Record): boolean
	return record.Driver == Players.LocalPlayer and not Characters.isIdle(record)
end

-- A driver may fall on its own verdict and then be overruled. The server may never see that fall.
local function undoPredictedFall(playing: Playing?)
	if playing and playing.IsFallPredicted then
		playing.IsFallPredicted = false
		RootControl.wake(playing.Rig.Humanoid)
	end
end

local function start(record: Record, rig: Rig.Rig, now: number): Playing
	local body = Posing.bodyFor(record.Body, rig.Skeleton, record.BodyTick, now)
	record.Body, record.BodyTick = body, now
	Characters.rouse(record)
	local tracks = UndoLog.new()
	if Authority.isServer() and not IS_CLIENT then
		Tracks.pause(tracks, rig)
	end
	return {
		Rig = rig,
		Body = body,
		Shown = Playback.newShown(),
		Writer = PoseWriter.new(rig),
		Sensor = Sensor.new(rig),
		Control = RootControl.new(rig),
		Loose = Modes.Loose.None,
		Weights = UndoLog.new(),
		Tracks = tracks,
	}
end

local function show(record: Record, playing: Playing, mode: Modes.Mode, now: number): Throws.Launch?
	local character, rig, sensor = record.Character, playing.Rig, playing.Sensor
	Moves.liftRoot(playing)
	local facts = Characters.readFacts(record)
	Sensor.read(sensor, facts)
	if playing.Rise and mode == Mode.Launched then -- from where it is drawn, and not its late root
		Sensor.place(sensor, LatePhysics.drawnRoot(playing.Rise, rig))
	end
	local launch = Playback.launchInto(playing.Shown, character, mode, facts)
	local lying = if Playback.needsLyingPose(playing.Shown, mode)
		then playing.Lying or PoseWriter.measure(rig, playing.Fall and playing.Fall.Bends)
		else nil
	playing.Lying = nil
	Playback.show(playing.Shown, playing.Body, sensor.Senses, character, mode, facts, lying, now)
	if lying then
		PoseWriter.forgetAnimation(playing.Writer)
	end
	if mode == Mode.Frozen and IS_CLIENT then -- its limbs lie where physics left them
		playing.Fall = playing.Fall or LatePhysics.newFall(rig, false)
		LatePhysics.stopPlacing(playing.Fall :: LatePhysics.Fall)
	end
	return launch
end

local function weigh(playing: Playing, simulatesLimp: boolean)
	local rig = playing.Rig
	local mass: any = if simulatesLimp then rig.Model:GetAttribute(RagdollMass.ATTRIBUTE) else nil
	if mass ~= playing.Mass then
		playing.Mass = mass
		UndoLog.undo(playing.Weights)
		if mass then
			RagdollMass.addWeights(
				playing.Weights,
				rig,
				Anatomy.newAnatomy(rig.Skeleton, mass, workspace.Gravity)
			)
		end
	end
end

-- Keeps `playing.SocketSlack` for as long as this peer simulates the body as a ragdoll.
local function syncSocketSlack(playing: Playing, simulatesLimp: boolean)
	local slack = playing.SocketSlack
	if simulatesLimp and not slack then
		playing.SocketSlack = SocketSlack.new(playing.Rig)
	elseif slack and not simulatesLimp then
		playing.SocketSlack = nil
		UndoLog.undo(slack.Log)
	end
end

--- Takes everything of this peer's off the rig, but for its loose joints.
function Lifecycle.release(record: Record)
	local playing = record.Playing
	if playing then
		record.Playing = nil
		Moves.liftRoot(playing)
		Grip.stop(playing.Gripped) -- first, since it wrote CanCollide last
		RootControl.set(playing.Control, Root.Walking, true)
		undoPredictedFall(playing)
		UndoLog.undo(playing.Impacts and playing.Impacts.Log)
		UndoLog.undo(playing.Weights)
		syncSocketSlack(playing, false)
		PoseWriter.liftAll(playing.Writer)
		UndoLog.undo(playing.Tracks)
		Body.stop(playing.Body)
	end
end

--- What plays on the character, brought up to date.
function Lifecycle.current(record: Record, now: number): Playing?
	local character, driving = record.Character, Lifecycle.isDriving(record)
	local mode = Playback.modeToShow(character, driving, now)
	local rig = Characters.rigOf(record)
	if record.Playing and record.Playing.Rig ~= rig then
		Lifecycle.release(record)
	end
	if not rig then
		return nil
	end

	local playing = record.Playing or start(record, rig, now)
	record.Playing = playing
	local launch: Throws.Launch? = nil
	if Playback.isBehind(playing.Shown, character, mode) then
		launch = show(record, playing, mode, now)
	end
	-- A driver loosens the joints without waiting for the server, and sees that through.
	local loose = Playback.looseJoints(character, mode)
	if IS_CLIENT and loose ~= playing.Loose and (driving or playing.Loose ~= Modes.Loose.None) then
		playing.Loose = loose
		Joints.arrange(rig, loose)
	end
	local simulatesLimp = driving and loose == Modes.Loose.All
	weigh(playing, simulatesLimp)
	syncSocketSlack(playing, simulatesLimp)
	local moves = driving or (record.Simulates and mode == Mode.Idle)
	-- A move can stun one who is seated, but a vehicle is never pushed.
	local sits = (character.Path or record.Simulates) and rig.Humanoid.SeatPart ~= nil
	local root = if moves
		then Playback.rootMotion(character, mode, record.Pinned or sits == true, now)
		else Root.Walking
	RootControl.set(playing.Control, root, Playback.mayJump(character, root))
	if Modes.traitsOf(mode).IsDown then
		playing.IsFallPredicted = character.Mode == Mode.Stumbling
	else
		undoPredictedFall(playing)
	end
	if record.Pinned or Modes.traitsOf(mode).Phase ~= Records.Phase.Limp then
		playing.Control.Launch = nil
	elseif launch and driving then
		playing.Control.Launch = launch
	end
	return playing
end

--- On the server, before it sets the rig up for a new mode. That mode may start from how the body
--- lies, and a joint that is made rigid leaves its bend at once.
function Lifecycle.noteLying(record: Record)
	local playing = record.Playing
	if playing and Playback.needsLyingPose(playing.Shown, record.Character.Mode) then
		playing.Lying = PoseWriter.measure(playing.Rig)
	end
end

--- Follows a change of mode or of driver, at once.
function Lifecycle.sync(record: Record)
	Characters.rouse(record)
	record.AwakeUntilTick = math.max(record.AwakeUntilTick, Time.now() + SETTLE_TICKS)
	-- An onlooker's get-up or course goes on until its root has caught up, and a flinch outlasts
	-- its stun.
	local playing = record.Playing
	local course = playing and playing.Shown.Course
	local isLate = playing and (playing.Rise or (course and course.Share > 0))
	if
		not Characters.isIdle(record)
		or isLate
		or (playing and playing.Shown.Mode == Mode.Stunned)
	then
		Lifecycle.current(record, Time.now())
		return
	end
	Lifecycle.release(record)
	if record.Rig then
		Joints.arrange(record.Rig, Modes.Loose.None)
	end
end

--- The character's body, ready for a flinch or a gesture.
function Lifecycle.bodyOf(record: Record): Records.Body?
	local playing = Lifecycle.current(record, Time.now())
	return if playing and playing.Shown.Mode ~= Mode.Frozen then playing.Body else nil
end

--- Shows the hit-stop that the character has just been given. A peer that `simulates` it also
--- holds its root.
function Lifecycle.pause(record: Record, simulates: boolean)
	record.Simulates = simulates
	Lifecycle.current(record, Time.now())
end

--- Changes the velocity of a body that this peer simulates, and that is limp or dead.
function Lifecycle.throw(record: Record, throw: Throws.Throw)
	local playing = Lifecycle.current(record, Time.now())
	local isLimp = playing and Modes.traitsOf(playing.Shown.Mode).Phase == Records.Phase.Limp
	if playing and ((isLimp and Lifecycle.isDriving(record)) or Characters.isIdle(record)) then
		Tumbling.interrupt(playing.Body)
		RootControl.throw(playing.Control, throw)
	end
end

--- Client: carries out the server's request to restore the Humanoid, once its Health has arrived.
function Lifecycle.restoreHumanoid(record: Record, now: number)
	local humanoid = record.Model:FindFirstChildOfClass("Humanoid")
	local isObsolete = Modes.traitsOf(record.Character.Mode).IsDown or now > record.AwakeUntilTick
	record.MustWake = not isObsolete and (not humanoid or Rig.isDead(humanoid))
	if humanoid and not isObsolete then
		RootControl.wake(humanoid)
	end
end

--- Forgets an idle character's injuries.
function Lifecycle.renew(record: Record)
	Lifecycle.release(record)
	Lifecycle.sync(record)
	record.Body = nil
end

return table.freeze(Lifecycle)
