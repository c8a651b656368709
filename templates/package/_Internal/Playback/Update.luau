--!strict
-- One frame of a character on this peer: sense the world, tick the body, write the pose, and move
-- it if driving. Every peer poses it, since Transform does not replicate.

local RunService = game:GetService("RunService")

local Authority = require("../Rig/Authority")
local Balance = require("../Model/Rules/Balance")
local Body = require("../Model/Motion/Body")
local Character = require("../Model/Character/Character")
local Characters = require("../Runtime/Characters")
local Events = require("../Runtime/Events")
local Facts = require("../Model/Rules/Facts")
local Feelers = require("../Rig/Feelers")
local Following = require("../Model/Character/Following")
local Grip = require("../Rig/Grip")
local HeldAnimation = require("../Rig/HeldAnimation")
local Impacts = require("./Impacts")
local Joints = require("../Rig/Joints")
local LatePhysics = require("../Rig/LatePhysics")
local Lifecycle = require("./Lifecycle")
local Looking = require("../Model/Character/Looking")
local Modes = require("../Model/Character/Modes")
local Moves = require("./Moves")
local Onlooking = require("./Onlooking")
local Playback = require("../Model/Character/Playback")
local PoseWriter = require("../Rig/PoseWriter")
local Posing = require("../Model/Character/Posing")
local Records = require("../Model/Motion/Records")
local Rig = require("../Rig")
local Rises = require("./Rises")
local RootControl = require("../Rig/RootControl")
local Rulebook = require("../Tuning/Rulebook")
local Sensor = require("../Rig/Sensor")
local SocketSlack = require("../Rig/SocketSlack")
local Time = require("../Runtime/Time")
local Toppling = require("../Model/Motion/Toppling")
local Tumbles = require("../Rig/Tumbles")

local Detail, Phase, Root = Posing.Detail, Records.Phase, Modes.Root

local IS_SERVER = RunService:IsServer()

type Record = Characters.Record
type Playing = Characters.Playing

local Update = {}

--- The facts for this tick, which are read once however often they are asked for.
function Update.factsOf(record: Record, now: number): Facts.Facts
	local facts = record.Facts
	if record.FactsTick ~= now or record.RigChanged then
		Characters.readFacts(
			record,
			Looking.keepsFloor(record.Character, facts, record.FactsTick, now)
		)
		record.FactsTick = now
	end
	return facts
end

local function detailOf(record: Record, rig: Rig.Rig): Posing.Detail
	local settings = Rulebook.current.Settings
	if Lifecycle.isDriving(record) then
		return Detail.Full
	elseif IS_SERVER then
		return if settings.PoseOnServer or Authority.isServer() then Detail.Full else Detail.Unposed
	end
	local camera = workspace.CurrentCamera
	local distance = if camera then (camera.CFrame.Position - rig.Root.Position).Magnitude else 0
	return Posing.detailAt(distance, settings)
end

local function sense(record: Record, playing: Playing, detail: Posing.Detail, now: number)
	local sensor = playing.Sensor
	Sensor.read(sensor, Update.factsOf(record, now))
	if Modes.traitsOf(playing.Shown.Mode).Phase == Phase.Limp then
		Sensor.lookDown(sensor)
	elseif playing.Body.Crawl then
		local crawl = playing.Body.Crawl
		Playback.guideCrawl(crawl, record.Character, record.Facts, Lifecycle.isDriving(record))
		Feelers.cast(sensor, crawl)
	elseif detail == Detail.Full then
		Sensor.feelFeet(sensor, playing.Body, record.Facts.Floor)
	end
end

local function announceStep(rig: Rig.Rig, foot: Records.Foot)
	if not foot.Landed then
		return
	end
	local limb = rig.ByJoint[if rig.Skeleton.IsR6 then foot.Leg.Hip else foot.Leg.Ankle]
	if limb then
		Events.signal(Events.Stepped, rig.Model, limb.Part)
	end
end

local function drive(
	record: Record,
	playing: Playing,
	stumble: Balance.Stumble?,
	now: number,
	seconds: number
)
	local control = playing.Control
	RootControl.keepAsleep(control)
	Joints.setStrengths(playing.Rig, playing.Body.Pose)
	if playing.SocketSlack then
		SocketSlack.closeGaps(playing.SocketSlack, seconds)
	end
	if control.Root == Root.AtVelocity and stumble then
		local x, z = Playback.drivenVelocity(stumble, record.Character.Preset, record.Facts)
		RootControl.steer(control, x, 0, z, CFrame.Angles(0, stumble.Heading, 0))
	elseif control.Push then
		Moves.driveRoot(record, playing, Update.factsOf(record, now), now)
	elseif control.Root == Root.AlongPath and playing.Body.Rise then
		Rises.drive(playing, playing.Body.Rise, record.Facts.Floor, seconds)
	elseif control.Root == Root.AlongPath and playing.Body.Crawl then
		RootControl.pull(control, Sensor.goalOf(playing.Sensor, playing.Body.Crawl :: any))
	elseif control.Launch then
		RootControl.launch(control)
	elseif control.Root == Root.Free and not record.Pinned then
		Tumbles.guide(playing.Sensor, playing.Body, record.Character)
		Tumbles.roll(playing.Rig, playing.Body, record.Facts.Floor, seconds)
		local senses, gripCount = playing.Sensor.Senses, record.Character.Grips
		control.Launch =
			Toppling.updateToppling(playing.Body, senses, record.Facts, gripCount, seconds)
	end
end

--- In PreSimulation.
function Update.play(record: Record, now: number, seconds: number)
	local character, idle = record.Character, Characters.isIdle(record)
	local stumble = if Lifecycle.isDriving(record) then Character.stumbleAt(character, now) else nil
	local playing = if record.Playing or not idle then Lifecycle.current(record, now) else nil
	local shown = Modes.traitsOf(if playing then playing.Shown.Mode else character.Mode)
	if record.MustWake and not IS_SERVER then
		Lifecycle.restoreHumanoid(record, now)
	end
	if not playing then
		return
	elseif character.Mode == Modes.Mode.Frozen then
		record.BodyTick = now
		RootControl.keepAsleep(playing.Control)
		return
	end

	local body, senses, detail = playing.Body, playing.Sensor.Senses, detailOf(record, playing.Rig)
	local driving, course = Lifecycle.isDriving(record), playing.Shown.Course
	local looksOn = not (IS_SERVER or driving or detail == Detail.Unposed)
	local due, isStill = now - record.BodyTick, Character.isStill(character, now)
	local ticks = Posing.catchUp(body, detail, due)
	ticks = if isStill then Following.ticksWhileStill(body, detail) else ticks
	record.BodyTick = now
	playing.Sensor.Unread += seconds
	if course then
		sense(record, playing, detail, now)
		local crash, wall = Moves.follow(
			record,
			playing,
			course,
			looksOn and not (record.Pinned or Authority.isServer()),
			due,
			now,
			seconds
		)
		if crash and driving then
			Impacts.report(record, crash, wall)
		end
		stumble = if body.Phase == Phase.Sliding
			then course.Stumble
			else Character.stumbleAt(character, now)
	elseif ticks > 0 and (shown.Phase ~= Phase.Animated or body.Phase ~= Phase.Animated) then
		sense(record, playing, detail, now)
		Posing.lookAhead(senses, body.Phase, stumble, record.Facts, if isStill then 0 else seconds)
		stumble = stumble or Character.stumbleAt(character, now)
	end
	if character.Aloft and driving and ticks > 0 and not IS_SERVER then
		Playback.foreseeLanding(character, senses)
	end
	senses.Coarse = detail == Detail.Coarse
	for _ = 1, ticks do
		Body.tick(body, senses, character.Preset, stumble)
		announceStep(playing.Rig, body.Left)
		announceStep(playing.Rig, body.Right)
	end
	if body.Rise and detail == Detail.Full then
		Rises.clearWalls(playing, body.Rise, seconds)
	else
		playing.Walls = nil
	end
	if isStill or playing.Animation then
		playing.Animation = HeldAnimation.play(playing.Animation, playing.Writer, isStill, seconds)
	end
	PoseWriter.write(
		playing.Writer,
		Posing.drawnPose(body),
		detail,
		Onlooking.lookOn(record, playing, looksOn, now, seconds)
	)
	if playing.Fall then
		LatePhysics.keepLying(playing.Fall, playing.Rig, playing.Writer, detail)
	end
	if driving or playing.Control.Push then
		drive(record, playing, stumble, now, seconds)
	end
	Impacts.detect(record, playing, now)
	if playing.Gripped and shown.Phase ~= Phase.Limp then
		Grip.stop(playing.Gripped)
		playing.Gripped = nil
	elseif playing.Gripped or character.Grips > 0 then
		local grip, pulls =
			if character.Grips > 0 then record.Grip else nil, driving and not record.Pinned
		playing.Gripped = Grip.play(playing.Gripped, playing.Rig, grip, pulls, seconds)
	end
	local lingers = playing.Rise or playing.Animation or playing.Shown.Course
	if idle and not lingers and (detail == Detail.Unposed or not body.Playing) then
		Lifecycle.release(record)
	end
end

--- Whether the loop has to visit it again. A reaction goes on while its rig is still streaming in.
function Update.hasWork(record: Record): boolean
	local isIdle = Characters.isIdle(record)
	if not (isIdle or record.Character.Mode == Modes.Mode.Frozen) then
		return true
	end
	return (isIdle and record.Playing ~= nil)
		or (record.MustWake and not IS_SERVER)
		or ((record.Lease ~= nil or not isIdle) and Time.now() < record.AwakeUntilTick)
end

return table.freeze(Update)
